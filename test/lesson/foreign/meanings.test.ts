// Other tools' spellings that have a meaning here. Most are compared with the lesson that says the same in ours.
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { walk } from '../../../build/lesson/nodes.ts'
import { html, render } from '../../render/render.ts'
import { cell, fence, frontMatter, lesson } from '../../support/markdown.ts'
import { read } from '../read.ts'

const idle = { remarkPlugins: [() => () => {}] }
const page = async (text, options) => (await html(text, [], options)).replace(/ id="exercise-\w+"/g, '')

const sameAsOurs = [
  ['## A {#start .unnumbered}', '## A {#start}'],
  ['## A {-}\n\n## B {: #b }', '## A\n\n## B {#b}'],
  ['## The set {x} {#set}', '## The set \\{x} {#set}'],
  ['::: tip Start *small*\na\n:::', ':::tip[Start *small*]\na\n:::'],
  ['::: danger\na\n:::\n\n:::info[T]\nb\n:::', ':::caution\na\n:::\n\n:::note[T]\nb\n:::'],
  ['::: {.callout-note}\na\n:::', ':::note\na\n:::'],
  ['::: callout-tip\n## The $x$ ##\n\na\n:::', ':::tip[The $x$]\na\n:::'],
  ['::: {.callout-warning title="Mind *it*" icon=false}\na\n:::::', ':::warning[Mind *it*]\na\n:::'],
  ['::: {#thm-line}\n\n## Line\n\na\n:::\n\n@thm-line', ':::theorem[Line]{#thm-line}\na\n:::\n\n@thm-line'],
  [
    '::: {.lemma #lem-a name="Small"}\na\n:::\n\n::: {.proof}\nb\n:::',
    ':::lemma[Small]{#lem-a}\na\n:::\n\n:::proof\nb\n:::',
  ],
  [
    '::: {#exr-sum}\na\n:::\n\n::: {#sol-sum}\nb\n:::',
    ':::exercise{#exr-sum}\na\n:::\n\n:::solution{#sol-sum}\nb\n:::',
  ],
  ['::: {.callout-tip .solution}\nb\n:::', ':::solution\nb\n:::'],
  [':::{prf:theorem} Limits\n:label: thm-a\n\na\n:::', ':::theorem[Limits]{#thm-a}\na\n:::'],
  [':::{admonition} Mind\n:class: warning\na\n:::', ':::warning[Mind]\na\n:::'],
  [':::{solution} my-exercise\n:class: dropdown\n\na\n:::', ':::solution\na\n:::'],
  ['> [!info] A *title*\n> Text.', ':::note[A *title*]\nText.\n:::'],
  ['> [!TIP] Title\n>\n> Text.', ':::tip[Title]\nText.\n:::'],
  [':::: columns\n::: {.column width="40%"}\na\n:::\n::: {.column-margin}\nb\n:::\n::::', 'a\n\nb'],
  ['::: {.content-visible when-format="html"}\na\n:::\n::: {.content-hidden when-format="pdf"}\nb\n:::', 'a\n\nb'],
  [`::: code-group\n${fence('js [a.js]', '1')}\n:::`, `**a.js**\n\n${fence('js', '1')}`],
  [lesson(fence('{=html}', '<p>a</p>'), fence('{=latex}', '\\newpage')), '<p>a</p>'],
  ['[a](https://a.org){target="_blank"} and `b`{.python}.', '[a](https://a.org) and `b`.'],
  ['[a *b*]{#c lang=fr}', '<span id="c" lang="fr">a *b*</span>'],
  ['\\(x\\), \\(a\\), \\(50\\%\\) and 2\\(\\times\\)', '$x$, $a$, $50\\%$ and 2$\\times$'],
  [
    '\\newcommand{\\f}[1]{#1_*}\n\\DeclareMathOperator*{\\g}{g} \n\\def\\h{h}\n\n$\\f x \\g \\h$',
    '$\\newcommand{\\f}[1]{#1_*}$\n$\\DeclareMathOperator*{\\g}{g}$\n$\\def\\h{h}$\n\n$\\f x \\g \\h$',
  ],
  ['\\(a_1 * b_2 * c\\) and $`y`$', '$a_1 * b_2 * c$ and $y$'],
  ['\\[\na\n- b\n\\]\n\nSo \\[y=2x\\].', '$$\na\n- b\n$$\n\nSo $$y=2x$$.'],
  [`> ${fence('math', 'z^2').replaceAll('\n', '\n> ')}`, '> $$\n> z^2\n> $$'],
  [
    'So\n\\begin{align}\na &= b \\\\\n\nc &= d\n\\end{align}\nand',
    'So\n$$\n\\begin{align}\na &= b \\\\\n\nc &= d\n\\end{align}\n$$\nand',
  ],
]

describe.each([
  ['without plugins', {}],
  ['with a plugin', idle],
])('%s', (_, options) => {
  test.each(sameAsOurs)('%j', async (theirs, ours) => expect(await page(theirs, options)).toBe(await page(ours)))
})

test.each([
  ['::: {.callout-tip collapse="true"}\na\n:::', '<details class="callout details tip"><summary class="title">Tip<'],
  ['::: {.callout-note collapse=false}\na\n:::', '<details class="callout details note" open>'],
  ['::: details More {open}\na\n:::', '<details class="callout details" open><summary class="title">More<'],
  [':::{warning}\n:class: dropdown\na\n:::', '<details class="callout details warning"><summary'],
  ['> [!faq]- Why?\n> So.', '<details class="callout details note"><summary class="title">Why?</summary><p>So.</p>'],
  [
    '::: panel-tabset\n## R\na\n## Julia\nb\n:::',
    '<p>a</p></details>\n<details class="callout details"><summary class="title">Julia',
  ],
  ['::: {#here .callout-note}\na\n:::\n\n[b](#here)', '<span id="here"></span>'],
])('%j has %j', async (text, part) => expect(await page(text)).toContain(part))

test('an inline note is a footnote, numbered with the others', async () => {
  const inline = await page('a[^one] b^[Said *in* [passing](https://a.org), $[0, 1)$.] c\n\n[^one]: One.')
  const ours = await page('a[^one] b[^two] c\n\n[^one]: One.\n\n[^two]: Said *in* [passing](https://a.org), $[0, 1)$.')
  expect(inline.replaceAll('inline:1', 'two')).toBe(ours)
})

test.each([
  ['See \\[1\\], \\[sic\\], \\[i+1\\] and \\[n=30\\].', 'See [1], [sic], [i+1] and [n=30].'],
  [
    '\\(a\\) One file\\(s\\) \\(see above\\). \\(iv\\) \\(2019\\) \\(*b*\\)',
    '(a) One file(s) (see above). (iv) (2019) (<em>b</em>)',
  ],
  ['x^[2], a^[l-1], ^[a-z]+, ^[aeiou]$ and \\^[a note]', 'x^[2], a^[l-1], ^[a-z]+, ^[aeiou]$ and ^[a note]'],
  ['[0, 1]{2} and \\{.a}', '[0, 1]{2} and {.a}'],
  ['## The set {x}\n## Odds {.5, .7}\n## Case {n=2}', 'The set {x}</h2>'],
  ['> [!NOTE] A sentence that\n> goes on.', '<p>A sentence that\ngoes on.</p>'],
  [fence('{.math}', 'x^2'), '<code'],
])('%j keeps its meaning in CommonMark', async (text, part) => expect(await page(text)).toContain(part))

test('as in CommonMark, a fence keeps its last blank lines, and an astral symbol is punctuation', async () => {
  expect(await page('- ```\n  b\n\n\n  ```')).toContain('<code>b\n\n\n</code>')
  expect(await page('*😀*a 😀_b_😀 *𝒳*c')).toBe('<p>*😀*a 😀<em>b</em>😀 <em>𝒳</em>c</p>')
})

test('a link may leave out the extension, or keep that of another tool', async () => {
  const files = ['lessons/b.md', 'lessons/c.md', 'lessons/c/index.md', 'lessons/1.2.md', 'lessons/b.ipynb']
  const links = '[](./b#part) [](b.qmd) [](/b.Rmd) [](b/) [](c) [](1.2) [](b.ipynb)'
  const shown = await page(links, { isFile: (file) => files.includes(file) })
  const urls = Array.from(shown.matchAll(/href="(.*?)"/g), ([, url]) => url)
  expect(urls).toEqual(['b.html#part', 'b.html', 'b.html', 'b.html', 'c/index.html', '1.2.html', 'b.ipynb'])
})

test("a plugin's claim comes before another tool's meaning, and it gets remark-directive's attributes", async () => {
  const claim = () => (tree) =>
    walk(tree, (node) => {
      if (node.type === 'containerDirective') node.data = { hName: 'x-box', hProperties: node.attributes }
    })
  expect(await page(':::info{#a.b}\nc\n:::', { remarkPlugins: [claim] })).toBe(
    '<x-box id="a" class="b"><p>c</p></x-box>',
  )
})

test.each(['::: {.solution}', '::: {#sol-a}', ':::{solution} a', '::: callout-solution', '::: Solution Mine'])(
  '%j is withheld, with its notes and cells',
  async (opening) => {
    const text = lesson(
      frontMatter('solutions: false'),
      opening,
      'SECRET^[SECRET too]',
      cell('SECRET'),
      ':::',
      'Shown.',
    )
    for (const options of [{}, idle]) {
      const { lesson: found, diagnostics } = await read(text, options)
      expect(diagnostics).toEqual([])
      expect(found.withheld.source).toMatch(/^(?!.*SECRET).*Shown\./s)
    }
  },
)

test.each([
  '> [!tip]- Solution\n> SECRET',
  '> [!faq]- Show solution\n> SECRET',
  '::: {.callout-tip}\n## Solution\nSECRET\n:::',
])('%j is not published while solutions are withheld', async (text) => {
  const { diagnostics } = await read(lesson(frontMatter('solutions: false'), text))
  expect(diagnostics).toMatchObject([{ severity: 'error', code: 'solution' }])
})

/** The source as an export shows it, but for the lines of blocks. */
async function respelled(text) {
  const spans = ((await read(text)).lesson.tree.data?.respellings ?? [])
    .flat()
    .sort((a, b) => b[0] - a[0] || b[1] - a[1])
  for (const [at, [, to]] of spans.entries()) expect(to).toBeLessThanOrEqual(spans[at - 1]?.[0] ?? text.length)
  return spans.reduce((result, [from, to, shown]) => result.slice(0, from) + shown + result.slice(to), text)
}

test.each([
  ['## A {#a .b}\n## C {-}', '## A <a id="a"></a>\n## C '],
  ['😀 a^[a note] \\(x\\) [b]{.mark} `c`{.r}', '😀 a (a note) $x$ <mark class="mark">b</mark> `c`'],
  ['> ```math\n> z\n> ```\n\n\\[\ny\n\\]', '> $$\n> z\n> $$\n\n$$\ny\n$$'],
  ['- ::: columns\n  a\n  :::', '- \n  a\n  '],
  [':::{note}\n:name: a\n:class: b\nc\n:::', ':::{note}\n\nc\n:::'],
  ['> [!info] T\n> A', '> **T**<br>\n> A'],
  ['```{=html}\n<hr>\n```\n```{=latex}\na\n```', '\n<hr>\n\n<!-- -->'],
])('%j is respelled for Jupyter', async (text, shown) => expect(await respelled(text)).toBe(shown))

test('any mixture keeps every word, unless it is refused, and its respellings never overlap', async () => {
  const pieces = fc.constantFrom(
    ...['\n', '\n\n', ' ', '> ', '- ', '## ', '*', '`', '[', ']', '^[', ']{.mark}', '{#a}', '{-}', '](#top){.b}'],
    ...['\n::: tip ', '\n::: {.callout-note}\n', '\n:::{note}\n', '\n::: columns\n', '\n:::\n', '\n> [!info]- '],
    ...[' WORD ', ' WORD ', ' WORD ', '\\(x\\)', '\\[1\\]'],
  )
  const property = fc.asyncProperty(fc.array(pieces, { maxLength: 14, size: 'max' }), async (parts) => {
    const text = `# T\n\n${parts.join('')}`
    const { html: shown, faults } = await render(text)
    await respelled(text)
    if (faults.length === 0) expect(shown.match(/WORD/g)?.length).toBe(text.match(/WORD/g)?.length)
  })
  await fc.assert(property, { seed: 7, numRuns: 600 })
})
