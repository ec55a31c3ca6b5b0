import fc from 'fast-check'
import { fromMarkdown } from 'mdast-util-from-markdown'
import { gfmAutolinkLiteralFromMarkdown } from 'mdast-util-gfm-autolink-literal'
import { gfmStrikethroughFromMarkdown } from 'mdast-util-gfm-strikethrough'
import { gfmTableFromMarkdown } from 'mdast-util-gfm-table'
import { gfmAutolinkLiteral } from 'micromark-extension-gfm-autolink-literal'
import { gfmStrikethrough } from 'micromark-extension-gfm-strikethrough'
import { gfmTable } from 'micromark-extension-gfm-table'
import { expect, test } from 'vitest'
import { htmlReport } from '../../build/review/html.ts'
import { jsonReport } from '../../build/review/json.ts'
import { markdownReport } from '../../build/review/markdown.ts'
import { textReport } from '../../build/review/text.ts'
import { filesOf, printed, value } from '../snapshot/fixtures.ts'
import { reportOf, reportWith } from './fixtures.ts'

const pieces = [
  ...' \n\r`|\\*_$#[]()<>&~!a1',
  '```',
  '<b>',
  '&lt;',
  '@octocat',
  '#12',
  'GH-3',
  ':tada:',
  'https://example.org',
  'www.example.org',
  'a@example.org',
  '::error::',
  '##[error]',
  '\u001b[2J',
  '\u009b',
]
const awkward = fc.string({ unit: fc.constantFrom(...pieces), minLength: 1 })
const github = {
  extensions: [gfmTable(), gfmStrikethrough(), gfmAutolinkLiteral()],
  mdastExtensions: [gfmTableFromMarkdown(), gfmStrikethroughFromMarkdown(), gfmAutolinkLiteralFromMarkdown()],
}

function outline(source) {
  const [shape, prose] = [[], []]
  const visit = (node) => {
    if (node.type === 'text') prose.push(node.value)
    else shape.push(node.type === 'html' ? node.value : node.type)
    node.children?.forEach(visit)
  }
  visit(fromMarkdown(source, github))
  return { shape, prose: prose.join('\n') }
}

test('lesson text adds no markup, mention or reference to Markdown', () => {
  const { shape } = outline(markdownReport(reportWith('plain')))
  const property = fc.property(awkward, (text) => {
    const found = outline(markdownReport(reportWith(text)))
    expect(found.shape).toEqual(shape)
    expect(found.prose).not.toMatch(/@\w|#\d|GH-\d|:tada:/)
  })
  fc.assert(property, { seed: 1, numRuns: 300 })
})

test('Markdown shows such text as it was typed', () => {
  const text = 'a\\|b *c* `d` <i> &amp; $e$ snake_case _f_'
  expect(outline(markdownReport(reportWith(text))).prose.split('\n')).toContain(text)
})

test('no format lets lesson text steer a terminal or a CI runner', () => {
  const property = fc.property(awkward, (text) => {
    const report = reportWith(text)
    for (const format of [textReport, markdownReport, htmlReport, jsonReport]) {
      expect(format(report, false).match(/^\s*::|##\[|[^\P{Cc}\n]/mu)?.[0]).toBeUndefined()
    }
    expect(JSON.parse(jsonReport(report)).lessons[0].values[0].after).toBe(text)
  })
  fc.assert(property, { seed: 1, numRuns: 200 })
})

test("Markdown stays within GitHub's limit, shares it between lessons and says what it left out", () => {
  const files = (text) => [
    ...filesOf([{ values: Array.from({ length: 3000 }, (_, at) => value(`v${at}`, `संख्या ${text}`)) }], { id: 'big' }),
    ...filesOf([{ values: [value('last', text)] }], { id: 'small' }),
  ]
  const report = markdownReport(reportOf(files('1'), files('2')))
  expect(Buffer.byteLength(report)).toBeLessThan(65_536)
  expect(report).toContain('| last | 1 | 2 | +1 |')
  expect(report).toContain(`size limit: ${3000 - report.match(/^\| v\d/gm).length} values of big.`)
})

test('a long output that changed throughout shows the start of both sides', () => {
  const files = (word) =>
    filesOf([{ outputs: [printed(Array.from({ length: 5000 }, (_, at) => word + at).join('\n'))] }])
  const text = textReport(reportOf(files('old'), files('new')), false)
  expect(text).toMatch(/- old10\n +… 4989 more lines left out\n +\+ new0\n/)
  expect(text.split('\n').length).toBeLessThan(35)
})

test('a change at the end of a very long value or line is still seen', () => {
  const files = (end) =>
    filesOf([{ values: [value('v', 'x'.repeat(9000) + end)], outputs: [printed('y'.repeat(9000) + end)] }])
  for (const format of [textReport, markdownReport, htmlReport]) {
    expect(format(reportOf(files('1'), files('2')), false).match(/…(x{40}|y{40})[12]/g)).toHaveLength(4)
  }
})

test('changes far apart in one long line are all seen or counted, and so is one in blanks at its end', () => {
  const files = (...parts) =>
    filesOf([{ outputs: [printed(`Asha${parts.map((part) => ' x'.repeat(3000) + part).join('')}`)] }])
  for (const format of [textReport, markdownReport, htmlReport])
    expect(format(reportOf(files(1, 2), files(3, 4)), false)).toMatch(/- Asha.*x1.*x2.*\+ Asha.*x3.*x4/s)
  const many = (digit) => files(...Array(20).fill(digit))
  expect(markdownReport(reportOf(many(1), many(2)))).toContain('… (17 more differences)')
  const padded = (text) => filesOf([{ outputs: [printed(text)] }])
  expect(textReport(reportOf(padded('a'), padded('a ')), false)).toContain('- a\n    + "a "')
})
