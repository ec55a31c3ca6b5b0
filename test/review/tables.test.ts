import fc from 'fast-check'
import { expect, test } from 'vitest'
import { htmlReport } from '../../build/review/html.ts'
import { jsonReport } from '../../build/review/json.ts'
import { markdownReport } from '../../build/review/markdown.ts'
import { textReport } from '../../build/review/text.ts'
import { filesOf, table } from '../snapshot/fixtures.ts'
import { reportOf } from './fixtures.ts'

const months = Array.from({ length: 30 }, (_, at) => `month ${at + 1}`)
const row = (name, changes = {}) => [name, ...months.map((_, at) => changes[at + 1] ?? '0')]
const report = (before, after, header = ['name', ...months]) =>
  reportOf(...[before, after].map((rows) => filesOf([{ outputs: [table('T', header, ...rows)] }])))

test("a change in a wide table keeps its row's name and its column's, in every format", () => {
  const changed = report([row('Bob'), row('चित्रा', { 30: '113' })], [row('Bob'), row('चित्रा', { 30: '120' })])
  expect(textReport(changed, false)).toMatchInlineSnapshot(`
    "a
      Table "T" changed
          name | month 30 | …
          Bob  | 0        | …
        - चित्रा | 113      | …
        + चित्रा | 120      | …

    1 lesson changed since main: 1 table.
    "
  `)
  for (const format of [markdownReport, htmlReport])
    expect(format(changed)).toMatch(/name +\| month 30 \| ….*- चित्रा +\| 113 .*\+ चित्रा +\| 120 /s)
  const [output] = JSON.parse(jsonReport(changed)).lessons[0].outputs
  expect(output.lines.map(({ text }) => text.split(' | ').length)).toEqual([31, 31, 31, 31])
  expect(output).not.toHaveProperty('narrowed')
})

test('a name after columns of years is kept, and so is a change at the end of a long cell', () => {
  const rows = (end) => [[...months.map(() => '0'), 'Peru', 'long '.repeat(200) + end]]
  const text = markdownReport(report(rows('old'), rows('new'), [...months, 'land', 'note']))
  expect(text).toMatch(/month 1 \| land \| note.*\n- 0 +\| Peru \| long.*old \| …\n\+ 0 +\| Peru \| long.*new \| …/)
})

test('every changed cell stands under its header beside its name, however the rows come, go or move', () => {
  const names = fc.shuffledSubarray(['Asha', 'Bob', 'Chitra', 'Dev'], { minLength: 1 })
  const edits = fc.dictionary(fc.integer({ min: 1, max: 30 }).map(String), fc.constantFrom('7', '12345.678'))
  const property = fc.property(names, names, edits, (old, now, changes) => {
    const name = now.find((each) => old.includes(each))
    fc.pre(name !== undefined && Object.keys(changes).length > 0)
    const after = now.map((each) => row(each, each === name ? changes : {}))
    const { narrowed } = report(
      old.map((each) => row(each)),
      after,
    ).lessons[0].outputs[0]
    const shown = {}
    let header = []
    for (const { mark, text } of narrowed) {
      expect(text.length).toBeLessThanOrEqual(112)
      const cells = text.split('|').map((cell) => cell.trim())
      if (cells[0] === 'name') header = cells
      else if (mark === '+' && cells[0] === name) for (const [at, cell] of cells.entries()) shown[header[at]] = cell
    }
    for (const [month, cell] of Object.entries(changes)) expect(shown[`month ${month}`]).toBe(cell)
  })
  fc.assert(property, { seed: 1, numRuns: 100 })
})

test('a row that takes two columns to name keeps both', () => {
  const rows = (changes) => ['2019', '2020'].map((year) => ['Peru', ...row(year, year === '2020' ? changes : {})])
  const text = markdownReport(report(rows({}), rows({ 30: '7' }), ['land', 'year', ...months]))
  expect(text).toMatch(/land \| year \| month 30 .*\+ Peru \| 2020 \| 7 /s)
})
