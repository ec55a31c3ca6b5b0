import { describe, expect, test } from 'vitest'
import { chapterMark, referenceMark } from '../../build/join/marks.ts'
import { walk } from '../../build/lesson/nodes.ts'
import { cell, frontMatter, lesson } from '../support/markdown.ts'
import { drawn, html, printed, render, renderCourse, value } from './render.ts'

const theorem = (name) => `:::theorem{#thm-${name}}\nTrue.\n:::`
const numbered = lesson(frontMatter('numbered: true'), '# Book')
/** Each reference, as its text and its URL. */
const linksIn = (page) =>
  [...page.html.matchAll(/<a href="([^"]*)" data-preview[^>]*>(.*?)<\/a>/g)].map(
    ([, url, text]) => `${text.replace(/<[^>]*>/g, '')} → ${url}`,
  )

describe('in one lesson', () => {
  test('each kind counts for itself', async () => {
    const table = { kind: 'table', name: 'run', columns: [{ name: 'a' }], rows: [['1']] }
    const text = lesson(
      '@thm-b @lem-a @def-a @eq-a @fig-photo @fig-run @tbl-typed @tbl-run @exr-a @sec-a',
      ':::theorem\nFirst.\n:::',
      ':::proof\nNone.\n:::',
      ':::lemma{#lem-a}\nA.\n:::',
      theorem('b'),
      ':::definition{#def-a}\n$$x$$ {#eq-a}\n:::',
      '## The *end* {#sec-a}',
      '![A photo](https://a.org/a.png){#fig-photo}',
      '| a |\n|-|\n| 1 |\n\n: Typed {#tbl-typed}',
      cell('x'),
      ':::exercise{#exr-a}\nDo it.\n:::',
    )
    const page = await render(text, [[drawn('run', { caption: 'Run' }), table]])
    expect(page.faults).toEqual([])
    expect(linksIn(page)).toEqual([
      'Theorem 2 → #thm-b',
      'Lemma 1 → #lem-a',
      'Definition 1 → #def-a',
      'Equation 1 → #eq-a',
      'Figure 1 → #fig-photo',
      'Figure 2 → #fig-run',
      'Table 1 → #tbl-typed',
      'Table 2 → #tbl-run',
      'Exercise 1 → #exr-a',
      'The end → #sec-a',
    ])
    for (const link of linksIn(page)) expect(page.html).toContain(` id="${link.split('#')[1]}"`)
  })

  test.each([
    ['[@thm-a; @eq-a]', 'Theorem 1, Equation 1'],
    ['[-@thm-a]', '1'],
    ['[Thm. @thm-a]', 'Thm.\u00a01'],
    ['@Thm-a-, (@thm-a).', 'Theorem 1-, (Theorem 1).'],
    ['@thm-a/@eq-a, a/@thm-a', 'Theorem 1/Equation 1, a/@thm-a'],
    ['@thm-2.1. [-@thm-2.1]', 'Theorem 2. 2'],
    ['$\\eqref{eq-a}$', '(1)'],
    ['\\@thm-a `@thm-a`', '@thm-a @thm-a'],
  ])('%s reads %j', async (typed, shown) => {
    const [first] = (await html(lesson(typed, theorem('a'), theorem('2.1'), '$$x$$ {#eq-a}'))).split('</p>')
    expect(first.replace(/<[^>]*>/g, '')).toBe(shown)
  })

  test('a translation refers in its own words', async () => {
    const page = await render(lesson(frontMatter('languages: [en, hi]'), 'By @thm-a.', '[hi] @thm-a से।', theorem('a')))
    expect(linksIn(page)).toEqual(['Theorem 1 → #thm-a', 'प्रमेय 1 → #thm-a'])
  })

  test('a label is used once', async () => {
    const { faults } = await render(lesson(theorem('a'), theorem('a')))
    expect(faults).toEqual([expect.stringContaining('5:1 The label `thm-a` is already used, on line 1.')])
  })

  test('a reference to a label that two headings have is ambiguous', async () => {
    const { a } = await renderCourse({ a: lesson('@sec-a', '## One {#sec-a}', '## Two {#sec-a}') })
    expect(a.faults).toContainEqual(expect.stringMatching(/^1:1 .*`sec-a` is in `lessons\/a.md` more than once/))
  })

  test('a link that is only a formula has a name', async () => {
    const { html } = await render(lesson('$\\eqref{eq-a}$', '$$\nx\n$$ {#eq-a}'))
    expect(html).toMatch(/<a [^>]*aria-label="Equation\s1"[^>]*><math/)
  })

  test('`\\eqref` gives the title of a section', async () => {
    expect(linksIn(await render(lesson('$\\eqref{sec-a}$', '## End {#sec-a}')))).toEqual(['(End) → #sec-a'])
  })

  test("a space may stand before a picture's label, and a stray label is told its places", async () => {
    const page = await render(
      lesson('@fig-a', '![A](https://a.org/a.png) {#fig-a}', '$x$ {#eq-a}', '| a |\n|-|\n\n: Of {a} {#tbl-a}'),
    )
    expect(linksIn(page)).toEqual(['Figure 1 → #fig-a'])
    expect(page.faults).toEqual([expect.stringMatching(/^5:5 .*a label out of its place/)])
  })

  test('`numbered: true` belongs on an index', async () => {
    const pages = await renderCourse({ index: numbered, a: numbered })
    expect([pages.index.faults, pages.a.faults]).toEqual([[], [expect.stringMatching(/^2:\d+ .*has no effect/)]])
  })

  test.each([
    ['Plain.', []],
    [':::proof\nA.\n:::', ['book']],
    ['$$x$$ {#eq-a}', ['math', 'book']],
    ['A[^a]\n\n[^a]: B', ['previews']],
    ['`<p class="statement" data-preview>`', []],
  ])('%j has the features %j', async (text, features) => {
    expect((await render(text)).features).toEqual(features)
  })
})

describe('across lessons', () => {
  test('the nearest label wins, and a lesson outside the book is named', async () => {
    const pages = await renderCourse({
      'c/index': numbered,
      'c/a': lesson('# A', '@thm-own @thm-course @thm-site $\\eqref{far}$ [Chapter @sec-b]', theorem('own')),
      'c/b_2': lesson('# B {#sec-b}', theorem('own'), theorem('course'), '$$x$$ {#far}'),
      'd/x': lesson('# Q & A', '@sec-b', theorem('course'), theorem('site')),
    })
    expect(linksIn(pages['c/a'])).toEqual([
      'Theorem 1.1 → #thm-own',
      'Theorem 2.2 → b_2.html#thm-course',
      'Theorem 2 in “Q &amp; A” → ../d/x.html#thm-site',
      '(2.1) → b_2.html#far',
      'Chapter\u00a02 → b_2.html#sec-b',
    ])
    expect(linksIn(pages['d/x'])).toEqual(['B → ../c/b_2.html#sec-b'])
  })

  test('chapters count on through folders, past prefaces and drafts', async () => {
    const pages = await renderCourse({
      'c/index': numbered,
      'c/a': '# Preface {.unnumbered}',
      'c/b': '# One',
      'c/c': lesson(frontMatter('draft: true'), '# Soon'),
      'c/d/a': '# Two',
      'c/e/index': lesson(frontMatter('numbered: false'), '# Appendices'),
      'c/e/a': '# Tables',
      'c/f': '# Three',
    })
    const chapters = Object.values(pages).flatMap(({ summary }) =>
      summary.chapter ? [[summary.chapter, summary.title]] : [],
    )
    expect(chapters).toEqual([
      [1, 'One'],
      [2, 'Two'],
      [3, 'Three'],
    ])
  })

  test.each([
    ['@thm-twice', 'the label `thm-twice` is in `lessons/b.md` and `lessons/c.md`'],
    ['@thm-onec', 'Did you mean `@thm-once`?'],
    ['@thm-soon', '`lessons/d.md`, which is a draft'],
    ['$\\eqref{nothing}$', 'No published lesson has the label `nothing`'],
  ])('%s is an error at its line', async (typed, said) => {
    const { a } = await renderCourse({
      a: lesson('# A', typed),
      b: lesson(theorem('twice'), theorem('once')),
      c: theorem('twice'),
      d: lesson(frontMatter('draft: true'), theorem('soon')),
    })
    expect(a.faults).toEqual([expect.stringMatching(/^3:1 /)])
    expect(a.faults[0]).toContain(said)
  })

  test('titles that refer to each other come to an end', async () => {
    const { a } = await renderCourse({ a: '# On @sec-b {#sec-a}', b: '# Against @sec-a {#sec-b}' })
    expect(a.summary.title).toBe('On Against On @sec-b')
  })
})

describe('marks', () => {
  const forged = chapterMark + referenceMark({ label: 'thm-a', form: 'name', lang: 'en' })

  test('cannot be typed or printed, and their characters alone stay as they are', async () => {
    const text = lesson(`@thm-a typed${forged} {{v}} \ufdd0\ufdd1ab`, theorem('a'), cell('x'))
    const pages = await renderCourse({
      index: numbered,
      a: [text, [[value('v', `value${forged}`), printed(`out${forged}`)]]],
    })
    for (const start of ['typed', 'value', 'out']) expect(pages.a.html).toContain(`${start}\ufffd\ufffd`)
    expect(pages.a.html).toContain('\ufdd0\ufdd1ab')
  })

  test('outlast a plugin that rewrites text and URLs', async () => {
    const rewrite = () => (tree) =>
      walk(tree, (node) => {
        if (node.type === 'text') node.value = node.value.toUpperCase()
        if (node.tagName === 'a') node.properties.href = encodeURI(node.properties.href)
      })
    const page = await html(lesson('By @thm-a.', theorem('a')), [], { rehypePlugins: [rewrite] })
    expect(page).toMatch(/BY <a href="#thm-a" data-preview(?:="")?>Theorem 1<\/a>.*THEOREM 1/s)
  })
})
