import { describe, expect, test } from 'vitest'
import { cell, fence, frontMatter, lesson } from '../support/markdown.ts'
import { drawn, html, render } from './render.ts'

test.each([
  'Win $5 or $10 at 10:30, ratio a:b.',
  '$20,000 and $30,000',
  'From $5-$10',
  '$ x $',
  '::before and std::map',
  '[hi] there',
  ': alone',
])('%j stays text', async (text) => expect(await html(text)).toBe(`<p>${text}</p>`))

test.each([
  ['$x_2\n+ y$', '<p>$x_2</p>'],
  ['> $x_2\n> y$', '<p><math><mrow><msub><mi>x</mi><mn>2</mn></msub><mi>y</mi></mrow></math></p>'],
  ['$a*b*c$', '<mi>b</mi>'],
  ['$$x$$', '<span class="math" tabindex="0"><math display="block"'],
  ['$$ a\n- b $$ after', '<mi>a</mi><mo>−</mo><mi>b</mi></mrow></math></div>\n<p>after</p>'],
  ['> $$\n> a\n> $$', '<mi>a</mi></math></div>\n</blockquote>'],
  ['$\\gdef\\one{1}$ $\\one$', '<mn>1</mn>'],
  ['$5, or `$a`', '$5, or <code>$a</code>'],
  ['~~a~~', '<del>a</del>'],
  ['a|b\n-|-:\n1|2', '<td align="right">2</td>'],
  ['- [x] a', '<input type="checkbox" checked disabled aria-label="Done"> a'],
  ['a[^n]\n\n[^n]: b', '<li id="sw:fn-n">'],
  ['www.a.org', '<a href="http://www.a.org">'],
  ['3. a\n\n4. b', '<ol start="3"><li>\n<p>a</p>'],
  ['> [!WARNING]\n> a', '<div class="callout warning" role="note"><p class="title">Warning</p><p>a</p></div>'],
  [
    '::: tip[*T* [1]]\n- a\n:::',
    '<div class="callout tip" role="note"><p class="title"><em>T</em> [1]</p><ul><li>a</li></ul></div>',
  ],
  [':::details\n:::note\n```\n:::\n```\n:::\n:::', '<code>:::</code></pre></div></div></details>'],
  [
    'A\n: a\nB\n: b\n  more\n: c\n\nC\n\n: d\n\n  e',
    '<dl><dt>A</dt><dd>a</dd><dt>B</dt><dd>b\nmore</dd><dd>c</dd><dt>C</dt><dd><p>d</p><p>e</p></dd></dl>',
  ],
  ['- A\n  : a', '<dl><dt>A</dt><dd>a</dd></dl>'],
  ['<div>a<!-- secret --></div>', '<div>a</div>'],
])('%j is rendered', async (text, expected) => expect(await html(text)).toContain(expected))

test('bad TeX is an error', async () => {
  expect((await render('a $\\foo$')).faults).toEqual([
    "1:3 This formula is not valid TeX: Unsupported function name: \\foo. Correct it, or define it: above, with `\\newcommand`, or in the config's `macros`.",
  ])
})

test('wrong and right fences pair up', async () => {
  const page = await html(lesson(...['wrong', 'right', 'right'].map((verdict) => fence(`ts ${verdict}`, 'x'))))
  expect(page.match(/class="(comparison|wrong|right)"|[✗✓]/g).join(' ')).toBe(
    'class="comparison" class="wrong" ✗ class="right" ✓ class="comparison" class="right" ✓',
  )
})

test('the page has one h1, and the headings under another move down with it', async () => {
  const page = await render(lesson('# Title', '## A', '# B', '## C'))
  expect([page.titleId, ...page.headings.map(({ depth, id }) => depth + id)]).toEqual(['title', '2a', '2b', '3c'])
  expect(await html(lesson(frontMatter('title: Same'), '# Same', 'a'))).toBe('<p>a</p>')
})

test('ids are unique, and those that the author chose are kept', async () => {
  const headings = ['A', 'A', 'Own {#mine}', 'Sum', 'Raw', 'Cell 2', 'Fig f', 'हिंदी शीर्षक', '?']
  const text = lesson(
    ...headings.map((heading) => `## ${heading}`),
    '<a id="raw"></a>',
    cell('//| label: sum'),
    cell('x'),
  )
  const page = await render(text, [[drawn('f')]])
  const ids = [...page.html.matchAll(/ id="(.*?)"/g)].map(([, id]) => id)
  expect(ids.join(' ')).toBe('a a-1 mine sum-1 raw-1 cell-2 fig-f हिंदी-शीर्षक section raw sum fig-f-1 cell-2-1')
  expect(page.summary.anchors.toSorted()).toEqual(ids.toSorted())
})

test('sections hold the text under each heading', async () => {
  expect((await render(lesson('In*tro*', '## One', '- a\n- b', '<p>c &amp; <b>d</b>e</p>'))).sections).toEqual([
    { id: '', heading: '', text: 'Intro' },
    { id: 'one', heading: 'One', text: 'a b c & de' },
  ])
})

const bilingual = (text) => `${frontMatter('languages: [en, hi, ur]')}\n${text}`
const pair = (original, translation) =>
  `<span data-translated="hi">${original}</span> <span class="translation" lang="hi">${translation}</span>`

test.each([
  [
    'a\n\n[hi] b\n\n[ur] c\n\nd',
    '<p data-translated="hi ur">a</p>\n<p class="translation" lang="hi">b</p>\n<p class="translation" lang="ur" dir="rtl">c</p>\n<p>d</p>',
  ],
  ['a\n[hi] b\nc', `<p>${pair('a', 'b\nc')}</p>`],
  ['a\n[hi] b\n[hi] c', `<p>${pair('a', 'b\nc')}</p>`],
  ['a\n[hi] b\nc\n[hi] d', `<p>${pair('a', 'b')} ${pair('c', 'd')}</p>`],
  ['## a\n[hi] b', `<h2 id="a">${pair('a', 'b')}</h2>`],
  ['- a\n  [hi] b', `<ul><li>${pair('a', 'b')}</li></ul>`],
  ['- a\n- [hi] b', '<ul><li data-translated="hi">a</li><li class="translation" lang="hi">b</li></ul>'],
  [
    'A\n[hi] B\n: a\n[hi] b\nC\n[hi] D\n: c',
    `<dl><dt>${pair('A', 'B')}</dt><dd>${pair('a', 'b')}</dd><dt>${pair('C', 'D')}</dt><dd>c</dd></dl>`,
  ],
  ['- a\n\n[hi] b', '<ul><li>a</li></ul>\n<p class="translation" lang="hi">b</p>'],
  ['\\[hi] a [hi] b\n[hi](#top)', '<p>[hi] a [hi] b\n<a href="#top">hi</a></p>'],
])('translations in %j', async (text, expected) => expect(await html(bilingual(text))).toBe(expected))

test('titles and headings carry their translations', async () => {
  const page = await render(bilingual('# T\n\n[hi] शीर्षक\n\n## H\n\n[hi] भाग'))
  expect(page.summary).toMatchObject({ title: 'T', titleTranslations: { hi: 'शीर्षक' } })
  expect(page.headings).toEqual([{ depth: 2, id: 'h', text: 'H', translations: { hi: 'भाग' } }])
})

test('the title and description of the front matter take translations', async () => {
  const text = '---\nlanguages: [en, hi]\ntitle: Sums [hi] जोड़\ndescription: |\n  Add up.\n  [hi] जोड़िए।\n---\n'
  expect((await render(text)).summary).toMatchObject({
    title: 'Sums',
    titleTranslations: { hi: 'जोड़' },
    description: 'Add up.',
    descriptionTranslations: { hi: 'जोड़िए।' },
  })
})

test('equations are referred to by number, before and after they stand', async () => {
  const align = String.raw`\begin{align} a &= \begin{pmatrix} 1 \\ 2 \end{pmatrix} \label{eq:a} \\ c &= d \tag{A} \label{b} \\ e &= f \label{c} \end{align}`
  const { html } = await render(`$\\eqref{c}$\n\n$$\n${align}\n$$\n\n$\\ref{eq:a} \\eqref{b}$`)
  expect(html.match(/(?<=<mtext>)[^<]+/g)).toEqual(['(2)', '1', '(A)'])
})

test('a footnote that only an answer cites stays out of search', async () => {
  const { article } = await render(
    'Open[^1]\n\n:::quiz\nQ\n\n- [x] a\n- [ ] b\n\nWhy[^2]\n:::\n\n[^1]: Public\n\n[^2]: Spoiler',
  )
  expect(JSON.stringify(article.sections).match(/Public|Spoiler/g)).toEqual(['Public'])
})

describe('in two languages', () => {
  const bilingual = (text) => render(`---\nlanguages: [en, hi]\n---\n# T\n\nFirst\n\n${text}`)

  test.each(['$$E=mc^2$$', '![Chart](https://example.org/p.svg)'])('%s on its own is never hidden', async (alone) => {
    expect((await bilingual(`${alone}\n\n[hi] पाठ`)).html).not.toContain('data-translated')
    expect((await bilingual(`${alone}\n\n[hi] ${alone}`)).html).toContain('data-translated')
  })

  test('a colon after the mark is dropped, or refused where it would define a link', async () => {
    expect((await bilingual('[hi]: दो शब्द')).html).toContain('>दो शब्द<')
    expect((await bilingual('[hi]: हाँ/नहीं')).faults).toEqual([expect.stringContaining('Remove the colon.')])
    expect((await bilingual('[a][hi]\n\n[hi]: https://example.org')).faults).toEqual([])
  })

  test.each(['- a\n\n[hi] चरण\n- क', 'Term\n: meaning\n\n[hi] शब्द\n: अर्थ'])(
    'a whole block is not translated in silence',
    async (text) => {
      expect((await bilingual(text)).faults).toEqual([expect.stringContaining('not translated as a whole')])
    },
  )
})

test('a hint outside an exercise takes the style of a closed block', async () => {
  expect(await html(':::hint\nLook up.\n:::')).toContain('<details class="hint callout details">')
})
