import fc from 'fast-check'
import { parseHTML } from 'linkedom'
import { expect, test } from 'vitest'
import { cell, fence, frontMatter, lesson } from '../support/markdown.ts'
import { drawn, html, render, value } from './render.ts'

const hidden = cell('// hide')
const count = [[value('count', 8000, ',')]]
const span = '<span class="value" data-key="count">8,000</span>'

test('a value links to its cell, and a further format is noted', async () => {
  const { html, formats } = await render(
    lesson('{{ count }} {{count:.1e}} {{count:,}}', cell('//| label: sum', 'x')),
    count,
  )
  expect(html).toContain(
    '<a class="value" data-key="count" href="#sum">8,000</a> <a class="value" data-key="count" data-spec=".1e" href="#sum">8.0e+03</a>',
  )
  expect(formats).toEqual([{ key: 'count', spec: '.1e', text: '8.0e+03' }])
})

test.each([
  ['[{{count}}](https://a.org)', `<a href="https://a.org">${span}</a>`],
  ['<a href="https://a.org">*{{count}}* www.a.org</a>', `<a href="https://a.org"><em>${span}</em> www.a.org</a>`],
  [':::details[{{count}}]\n:::', `<summary class="title">${span}</summary>`],
  ['[${{count}}x$](https://a.org)', `<mn>${span}</mn>`],
  ['<svg><text>{{count}}</text></svg>', '<text><tspan class="value" data-key="count">8,000</tspan></text>'],
  ['<textarea>{{count}}</textarea>', '<textarea>8,000</textarea>'],
  ['![{{count}} \\{{count}}](https://a.org/a.png)', 'alt="8,000 {{count}}"'],
])('in %j a value is no link', async (text, expected) =>
  expect(await html(lesson(text, cell('x')), count)).toContain(expected),
)

test('a value is emphasised as a word is', async () => {
  expect(await html(lesson('第**{{count}}**个', hidden), count)).toBe(`<p>第<strong>${span}</strong>个</p>`)
})

test.each(['{{a + b}}', '{{color: red}}', '{{1}}', '{{}}', '{count}', '<script>a = {{b}}</script>'])(
  '%j stays as typed',
  async (text) => {
    expect(await html(text)).toContain(text)
  },
)

test('code and escapes stay literal', async () => {
  const text = lesson(frontMatter('title: \\{{a}}'), '`{{a}}` \\{{a}}', '<p>\\{{a}}</p>', '<!-- {{a}} -->')
  const { html, summary, faults } = await render(text)
  expect([html.trim(), summary.title, faults]).toEqual(['<p><code>{{a}}</code> {{a}}</p>\n<p>{{a}}</p>', '{{a}}', []])
})

test('a value among words in math stays on their line', async () => {
  expect(await html(lesson('$\\text{about {{count}}}$', hidden), count)).toContain(
    `<mtext><span>about\u00a0<span data-as="words" data-number="8,000">${span}</span></span></mtext>`,
  )
})

test('math takes recorded keys only, each as one group', async () => {
  const page = await html(lesson('$\\frac{{a}}{{count}} + 2^{{count}}$', hidden), count)
  const group = `<mrow data-as="alone" data-number="8,000"><mn>${span}</mn></mrow>`
  expect(page).toContain(`<mfrac><mi>a</mi>${group}</mfrac>`)
  expect(page).toContain(`<msup><mn>2</mn>${group}</msup>`)
})

test.each([
  ['See {{cuont}}', '1:5 No cell records `cuont`. Did you mean `{{count}}`?'],
  [
    '{{total}}',
    "1:1 No cell records `total`. The nearest key is `count`. Otherwise record it in a cell with `record('total', …)`, or write `\\{{total}}` to keep the braces.",
  ],
  [
    '> $$\n> 1 + {{coun}}\n> $$',
    '2:7 No cell records `coun`. Did you mean `{{count}}`? If this is plain TeX, put a space between the braces: `{ {coun} }`.',
  ],
  ['- <div>\n  a {{cuont}}</div>', '2:5 No cell records `cuont`.'],
  [frontMatter('description: >', '  a', '  b {{cuont}}'), '4:5 No cell records `cuont`.'],
  [cell('//| eval: false', '//| caption: a {{cuont}}'), '3:16 No cell records `cuont`.'],
  ['{{count:.2q}}', '1:1 ".2q" is not a format.'],
  [
    '[a](https://a.org/{{count}})',
    '1:19 `{{count}}` cannot stand in a URL. Show the value in the text instead, or write `\\{{count}}` to keep the braces.',
  ],
  ['https://a.org/{{count}}', '1:15 `{{count}}` cannot stand in a URL.'],
  ['<b title="{{count}}">a</b>', '1:11 `{{count}}` cannot stand in an HTML attribute.'],
])('%j is refused', async (text, message) => {
  expect((await render(lesson(text, hidden), count)).faults).toEqual([expect.stringContaining(message)])
})

test.each([
  [fence('js', "record('n', 1)"), 'which does not run because its language is `js`'],
  [cell('//| eval: false', "record('n', 1)"), 'which does not run because of `eval: false`'],
  [fence('ts right', "record('n', 1)"), 'which does not run because it is marked `right`'],
  [cell("if (false) record('n', 1)"), 'but the call was never reached'],
])('a key recorded in %j is explained', async (code, reason) => {
  const [{ notes }] = (await render(lesson('{{n}}', code))).diagnostics
  expect(notes).toMatchObject([{ message: `Its \`record\` is in this fence, ${reason}.`, place: { line: 3 } }])
})

test('a value is the same text wherever it stands', async () => {
  const text = lesson(
    '# {{v}}',
    '## {{v}}',
    '{{v}} [{{v}}](https://a.org) $x^{{v}}$ ![{{v}}](https://a.org/a.png)',
    '| {{v}} |\n|-|',
    '<div>{{v}}</div>',
    cell('//| caption: {{v}}'),
  )
  const awkward = fc.constantFrom(
    ...'<>&"\'\\$`*_|{}%#a',
    '&amp;',
    '</script>',
    '{{v}}',
    '$&',
    '<!--',
    '\u{f0000}',
    'हि',
  )
  const property = fc.asyncProperty(fc.string({ unit: awkward, minLength: 1 }), async (typed) => {
    const table = { kind: 'table', caption: '{{v}}', columns: [{ name: typed, numeric: false }], rows: [[typed]] }
    const page = await render(text, [
      [value('v', typed), table, drawn('f', { caption: '{{v}}' }), { kind: 'text', text: typed }],
    ])
    const { document } = parseHTML(`<main><h1>${page.titleHtml}</h1>${page.html}</main>`)
    const texts = [...document.querySelectorAll('[data-key], .outputs :is(th, td, dd, samp)')].map(
      (node) => node.textContent,
    )
    expect(texts).toEqual(Array(14).fill(typed))
    expect([page.summary.title, page.headings[0].text, page.figures[0].label]).toEqual([typed, typed, typed])
    expect(document.querySelector('img').getAttribute('alt')).toBe(typed)
  })
  await fc.assert(property, { seed: 1, numRuns: 60 })
})
