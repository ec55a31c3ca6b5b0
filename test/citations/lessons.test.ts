import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { Bibliography, parseFile } from '../../build/citations/bibliography.ts'
import { joinLesson } from '../../build/join/join.ts'
import { sentencesOf } from '../../build/lesson/sentences.ts'
import { renderArticle } from '../../build/render/render-article.ts'
import { read, said } from '../lesson/read.ts'

const file = String.raw`
@article{efron, author = {Efron, B.}, title = {Bootstrap}, journal = {Annals}, year = 1979}
@book{pair, author = {Aa, B. and Cc, D.}, title = {Book}, year = 1993}
@misc{DBLP:conf/x/Y-17, author = {Yi, Z.}, year = 2017}
@misc{sec-filing!, author = {{SEC}}, year = 2020}
@misc{formula, author = {Fa, G.}, title = {The $\ell_1$ norm and $\bbbz$}, year = 2008}
@misc{hostile, author = {<b>Ha</b>, {<script>}}, year = {"><img>}, url = {javascript:alert(1)}, doi = {10.1/"><x>#y},
  title = {\href{javascript:alert(2)}{a} <a href="data:,b">b</a> <img src=x onerror=alert(3)> {{n}} *c* $\href{javascript:alert(4)}{d}$}}
@misc{private, title = {T}, note = {ZQX}, annote = {ZQX}, abstract = {ZQX}, file = {/home/ZQX.pdf}, url = {file:///ZQX}}`

/** The lesson's text starts on line 4, or lower with `settings`. */
async function render(text, settings = '') {
  const { lesson, diagnostics } = await read(`---\nbibliography: refs.bib\n${settings}---\n${text}\n`)
  const open = async () => new Bibliography([await parseFile('lessons/refs.bib', file)])
  const rendered = await renderArticle(await joinLesson(lesson, { cells: [] }, () => true, undefined, open))
  return { ...rendered.article, summary: rendered.summary, faults: said([...diagnostics, ...rendered.diagnostics]) }
}
const textOf = (html) => html.replace(/<[^>]*>/g, '').trim()
const listedIn = (html) => Array.from(html.matchAll(/<li id="ref-(.*?)"/g), ([, key]) => key)

test.each([
  ['[@efron]', '(Efron 1979)'],
  ['[@efron, p. 3].', '(Efron 1979, p. 3).'],
  ['[@efron p. 3]', '(Efron 1979, p. 3)'],
  ['[@efron, pp. 3--9] 1--2', '(Efron 1979, pp. 3–9) 1--2'],
  ['[@efron; @pair]', '(Efron 1979; Aa and Cc 1993)'],
  ['[@efron;@pair]', '(Efron 1979; Aa and Cc 1993)'],
  ['[see *also* @efron, ch. 2;\nand @pair]', '(see also Efron 1979, ch. 2;\nand Aa and Cc 1993)'],
  ['As @efron: no. See @pair.', 'As Efron (1979): no. See Aa and Cc (1993).'],
  ['@efron [p. 3] says', 'Efron (1979, p. 3) says'],
  ['@efron [see @pair]', 'Efron (1979; see Aa and Cc 1993)'],
  ['Efron [-@efron, p. 3]', 'Efron (1979, p. 3)'],
  ['[@efron] [@pair]', '(Efron 1979) (Aa and Cc 1993)'],
  ['[@efron][@pair]', '(Efron 1979)(Aa and Cc 1993)'],
  ['[@DBLP:conf/x/Y-17] and [@{sec-filing!}]', '(Yi 2017) and (SEC 2020)'],
  ['[@efron, or https://example.org/@me today]', '(Efron 1979, or https://example.org/@me today)'],
  ['\\[@efron\\] and [0, 1] and **[@efron]**', '[Efron (1979)] and [0, 1] and (Efron 1979)'],
  ['_@efron_ and 见@efron。', 'Efron (1979) and 见Efron (1979)。'],
  ['@efron [says](https://example.org) so', 'Efron (1979) says so'],
])('%j reads %j', async (typed, text) => {
  const { html, faults } = await render(typed)
  expect(faults).toEqual([])
  expect(textOf(html.split('<h2')[0])).toBe(text)
})

test.each([
  'me@example.org, a.b-@example.org or [me@example.org]',
  'Install @types/node and @observablehq/plot@0.6.',
  'Follow @me@example.social or @me.example.org.',
  'Precision @10, at 3 @ 4',
])('%j cites nothing', async (typed) => {
  const { html, faults, features } = await render(typed)
  expect([textOf(html), faults]).toEqual([typed, []])
  expect(features).not.toContain('sources')
})

test('code, formulas, escapes and the text of a link are left alone', async () => {
  const { html, faults } = await render('`@no` <code>[@no]</code> \\@no [@no](https://example.org) $a @b$ <!-- @no -->')
  expect([listedIn(html), faults]).toEqual([[], []])
  expect(textOf(html)).toContain('@no [@no] @no @no')
})

test('an unknown key is an error with its place', async () => {
  expect((await render('[@efrom] and @nobody and [@types/node]')).faults).toEqual([
    '4:2 There is no source `efrom` in `refs.bib`. Did you mean `@efron`? If it is not a citation, write `\\@efrom`.',
    '4:14 There is no source `nobody` in `refs.bib`. Add its entry. If it is not a citation, write `\\@nobody`.',
    expect.stringMatching(/^4:27 There is no source `types\/node`/),
  ])
})

test('a citation links to its entry, wherever it stands', async () => {
  const places = [
    '## After @efron',
    'A note.[^n]\n\n[^n]: See @efron.',
    'A note.^[See @efron.]',
    '| a |\n|---|\n| [@efron] |',
    '| a |\n|---|\n| 1 |\n\n: From [@efron] {#tbl-a}',
    '![From [@efron, p. 2]](a.png){#fig-a}',
    ':::theorem[@efron]\nIt holds.\n:::',
    '```ts\n//| caption: From [@efron]\n1\n```',
  ]
  for (const typed of places) {
    const { html, faults } = await render(`# T\n\n${typed}`)
    expect([listedIn(html), faults], typed).toEqual([['efron'], []])
    expect(html, typed).toMatch(/<a href="#ref-efron" role="doc-biblioref" data-preview[^>]*>(Efron )?1979<\/a>/)
    expect(html, typed).not.toContain('@efron')
  }
})

test('the title, the contents and search have citations as they read', async () => {
  const { summary, headings, sections } = await render('# On @efron\n\n## Also [@pair]\n\nText.')
  expect(summary.title).toBe('On Efron (1979)')
  expect(headings.map(({ text }) => text)).toEqual(['Also (Aa and Cc 1993)', 'References'])
  expect(sections.at(-1)).toEqual({
    id: 'references',
    heading: 'References',
    text: 'Aa, B. and D. Cc (1993). Book. Efron, B. (1979). Bootstrap. Annals.',
  })
})

test('a sentence in a review has its citations as typed', async () => {
  const { lesson } = await read('---\nbibliography: refs.bib\n---\nNo. It is {{n}} [@efron, ch. 2]. So it goes.')
  expect((await sentencesOf(lesson)).map(({ parts }) => parts.at(-1))).toEqual([' [@efron, ch. 2].'])
})

test('what is not on the page cites nothing', async () => {
  const hidden = '[^unused]: @pair\n\n```ts\n//| include: false\n//| caption: By @pair\n1\n```'
  expect(listedIn((await render(`@efron\n\n${hidden}`)).html)).toEqual(['efron'])
})

test('a translation cites in its own words, and the list follows the choice of language', async () => {
  const { html, headings } = await render('See [@pair].\n\n[hi] देखें [@pair]।', 'languages: [en, hi]\n')
  expect(textOf(html)).toContain('देखें (Aa और Cc 1993)।')
  expect(html).toContain('<span data-translated="hi">Aa, B. and D. Cc')
  expect(html).toContain('<span class="variant" lang="hi" hidden>Aa, B. और D. Cc')
  expect(headings).toMatchObject([{ text: 'References', translations: { hi: 'संदर्भ' } }])
})

describe('the list stands', () => {
  test.each([
    ['at the end', '## Use\n\nx', 'Use x References LIST'],
    ['under a heading that ends the lesson', '## Quellen', 'Quellen LIST'],
    ['under a last section that is named for it', '# References {.unnumbered}\n\nx', 'References x LIST'],
    ['in an empty section that is named for it', '## Sources\n\n## Appendix\n\nx', 'Sources LIST Appendix x'],
    [
      'apart from a section about other references',
      '## References\n\nx\n\n## B\n\ny',
      'References x B y References LIST',
    ],
    ['in its block', '::: {#refs}\n:::\n\n## Appendix\n\nx', 'LIST Appendix x'],
  ])('%s', async (_, typed, order) => {
    const { html, faults } = await render(`# T\n\n@efron\n\n${typed}`)
    expect(faults).toEqual([])
    const text = textOf(html.replace(/<ul class="sources".*<\/ul>/s, 'LIST').replaceAll('<', ' <'))
    expect(text.replace(/\s+/g, ' ').replace(/^.*?\) /, '')).toBe(order)
  })
})

test('a formula in a title is set, or else shown as typed with a warning', async () => {
  const { html, faults, features } = await render('@formula')
  expect(html).toMatch(/<math.*ℓ.*<\/math>.* norm and \\bbbz/)
  expect(features).toContain('math')
  expect(faults).toEqual([expect.stringMatching(/^6:1 The entry `formula` has a formula that cannot be set/)])
})

test('an entry is text with web links, and has nothing private', async () => {
  const { html } = await render('[@hostile; @private]')
  expect(html).not.toMatch(/<(?:script|img|x)\b|ZQX/)
  expect(html.match(/<[^<>]* href="[^#][^"]*"/g)).toEqual(['<a href="https://doi.org/10.1/%22%3E%3Cx%3E%23y"'])
  expect(textOf(html)).toContain('*c*')
})

test('settings of Pandoc that we lack get a warning', async () => {
  const { faults } = await render('@efron', 'csl: apa.csl\nnocite: "@*"\n')
  expect(faults).toEqual([expect.stringMatching(/^3:1 `csl` has no/), expect.stringMatching(/^4:1 `nocite` has no/)])
})

test('no text is lost or invented around citations', async () => {
  const pieces = fc.constantFrom('[', ']', '\\[', '\\]', '&#91;', ' @efron ', ' -@pair ', '; ', 'p. 3', ' ', 'é😀')
  const property = fc.asyncProperty(fc.array(pieces, { maxLength: 12 }), async (typed) => {
    const { html, faults } = await render(`x ${typed.join('').replace(/\\\[(?=.*\\\])/g, '')} x`)
    const text = textOf(html.split('<h2')[0])
    const count = (sought) => text.split(sought).length - 1
    const given = (piece) => typed.filter((each) => each === piece).length
    expect(faults).toEqual([])
    expect(['Efron', '1993', 'p. 3', 'é😀'].map(count)).toEqual([' @efron ', ' -@pair ', 'p. 3', 'é😀'].map(given))
    expect(count('(')).toBe(count(')'))
  })
  await fc.assert(property, { seed: 1, numRuns: 300 })
})
