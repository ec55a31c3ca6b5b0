import fc from 'fast-check'
import { expect, test } from 'vitest'
import { parseInline } from '../../build/lesson/inline.ts'
import { processorFor } from '../../build/lesson/syntax/processor.ts'
import { mayHaveMarkup } from '../../build/shared/markup-signs.ts'
import { cell, frontMatter, lesson } from '../support/markdown.ts'
import { drawn, html, render, value } from './render.ts'

const captionIn = (page) => /<figcaption[^>]*><b>.*?<\/b> (.*)<\/figcaption>/s.exec(page)[1]
const shown = async (caption, ...blocks) =>
  captionIn(await html(lesson(...blocks, cell('')), [[value('s', '*a* $x$'), drawn('f', { caption })]]))

test.each([
  ['*a* **b** `c` ~~d~~', '<em>a</em> <strong>b</strong> <code>c</code> <del>d</del>'],
  ['# of *cases*', '# of <em>cases</em>'],
  ['1. *place*\n\n- and more', '1. <em>place</em> - and more'],
  ['<b onclick="x">*a*</b> <!-- b -->', '&lt;b onclick="x"><em>a</em>&lt;/b> &lt;!-- b -->'],
  ['A `vector` is vector<std::string>', 'A <code>vector</code> is vector&lt;std::string>'],
  ['From $5 to $10, 2 * 3 * 4, a_b_c', 'From $5 to $10, 2 * 3 * 4, a_b_c'],
  ['Small^[and *cheap*] [too]{.smallcaps}', 'Small (and <em>cheap</em>) too'],
  ['[a](javascript:b) [c](<Java&#9;Script:d>)', '[a](javascript:b) [c](&lt;Java&amp;#9;Script:d>)'],
  ['Price ($) and cost (US$), *net*', 'Price ($) and cost (US$), <em>net</em>'],
  ['$$x$$', '<math><mi>x</mi></math>'],
  ['*{{s}}*', '<em><a class="value" data-key="s" href="#cell-1">*a* $x$</a></em>'],
])('the caption %j', async (caption, markup) => {
  expect(await shown(caption)).toBe(markup)
})

test("a caption has the lesson's links, footnotes and languages", async () => {
  const blocks = [frontMatter('languages: [en, hi]'), '[site]: https://example.org', '[^n]: A note.']
  const markup = await shown('See [site].[^n] [hi] *देखें*', ...blocks)
  expect(markup).toMatch(/<a href="https:\/\/example.org">site<\/a>\.<sup>.*lang="hi"[^>]*><em>देखें<\/em>/)
})

test("a paragraph after a picture's or table's caption translates it", async () => {
  const picture = '![One](https://a.org/a.png){#fig-a}'
  const table = '| a |\n|-|\n| 1 |\n\n: Two {#tbl-a}'
  const page = await html(lesson(frontMatter('languages: [en, hi]'), picture, '[hi] एक', table, '[hi] दो', '[hi] और'))
  expect(page).toContain(
    '<span data-translated="hi">One</span> <span class="translation" lang="hi">एक</span></figcaption>',
  )
  expect(page).toMatch(/>Two<\/span> <span class="translation" lang="hi">दो<\/span><\/caption>.*<p [^>]*>और/s)
})

test('a figure without alt text is described by what its caption reads as', async () => {
  const { figures } = await render(cell(''), [[value('m', -2), drawn('f', { caption: '*Slope* $\\beta = {{m}}$' })]])
  expect(figures[0].label).toBe('Slope β=−2')
})

test("a table's labels are Markdown, and its cells and its columns' names are not", async () => {
  const columns = [{ name: 'b', label: '$\\beta$' }, { name: '*c*' }]
  const page = await html(cell(''), [[{ kind: 'table', columns, rows: [['$x$', '*y*']] }]])
  expect(page).toContain('<th><math><mi>β</mi></math></th><th>*c*</th>')
  expect(page).toContain('<td>$x$</td><td>*y*</td>')
})

test("a cell's own caption is Markdown too", async () => {
  expect(await html(cell('//| caption: The *mean* $x$', ''))).toContain('The <em>mean</em> <math>')
})

test('an error is placed in the code, and a hidden caption has none', async () => {
  const code = "figure('f', {}, { caption: 'Of $\\\\nope$' })"
  const results = [[drawn('f', { caption: 'Of $\\nope$' })]]
  expect((await render(cell('', code), results)).faults).toEqual([expect.stringMatching(/^3:32 .*\\nope/)])
  expect((await render(cell('// hide', code), results)).faults).toEqual([])
})

// biome-ignore-start lint/suspicious/noTemplateCurlyInString: these are a cell's code
test.each([
  ["'Of $\\sigma$'", '2:6', '\\\\sigma'],
  ["'$\\theta$ and more'", '2:3', '\\\\theta'],
  ['`$x = ${1}\\,\\\\mu$`', '2:11', '\\\\,'],
])('a backslash that JavaScript takes from %s is an error', async (code, place, doubled) => {
  const caption = new Function(`return ${code}`)()
  const [fault, ...more] = (await render(cell(code), [[drawn('f', { caption })]])).faults
  expect([fault.split(' ')[0], fault.split('`').at(-2), more]).toEqual([place, doubled, []])
})

test.each(['String.raw`$\\sigma = ${1}\\,${2}$, too`', "'From $5\\nto $10'", "'$a\\n+b$ isn\\'t $f\\'$'"])(
  '%s has lost no backslash',
  async (code) => {
    await html(cell(code), [[drawn('f', { caption: new Function(`return ${code}`)() })]])
  },
)
// biome-ignore-end lint/suspicious/noTemplateCurlyInString: as above

test('a text that is taken to have no markup has none', async () => {
  const piece = fc.constantFrom(...'*_~`$[]()<>!&#;@\\^:/.-1aé', ' ', 'www', 'http', 'amp')
  const property = fc.asyncProperty(fc.array(piece, { minLength: 1, maxLength: 9 }), async (pieces) => {
    const text = pieces.join('').trim()
    fc.pre(text !== '' && !mayHaveMarkup(text))
    const nodes = parseInline(text, await processorFor(text, [], true), () => false)
    expect(nodes.map((node) => (node.type === 'text' ? node.value : node.type)).join('')).toBe(text)
  })
  await fc.assert(property, { seed: 5, numRuns: 1000 })
})
