import { expect, test } from 'vitest'
import { makeTable } from '../../../build/executor/kit/table.ts'
import { mistakeOf } from '../../support/mistake.ts'

test('the columns are the keys of all rows, and missing cells are empty', () => {
  const rows = [
    { name: 'a', share: 0.405 },
    { share: null, constructor: 10n },
    { name: 7, share: 0 / 0 },
  ]
  expect(makeTable(rows, { caption: 'Shares', format: { share: '.0%' } })).toEqual({
    kind: 'table',
    caption: 'Shares',
    columns: [
      { name: 'name', numeric: false, numbers: [2] },
      { name: 'share', numeric: true },
      { name: 'constructor', numeric: true },
    ],
    rows: [
      ['a', '40%', ''],
      ['', '', '10'],
      ['7', 'NaN', ''],
    ],
  })
})

test('dates, lists and booleans read as people write them', () => {
  const row = { day: new Date('2020-03-01'), time: new Date('2020-03-01T10:30Z'), list: [0.1 + 0.2, 'b'], ok: false }
  expect(makeTable([row]).rows).toEqual([['2020-03-01', '2020-03-01 10:30:00', '0.3, b', 'false']])
})

test('a name and labels are kept as typed', () => {
  expect(makeTable([{ b1: 1, n: 2 }], { name: 'fit', labels: { b1: '$b_1$' } })).toEqual({
    kind: 'table',
    name: 'fit',
    columns: [
      { name: 'b1', label: '$b_1$', numeric: true },
      { name: 'n', numeric: true },
    ],
    rows: [['1', '2']],
  })
})

test('a table without rows may still have formats', () => {
  expect(makeTable([], { format: { a: 'd' } })).toEqual({ kind: 'table', columns: [], rows: [] })
})

test.each([
  [{ a: 1 }, {}, 'table() needs an array, but got an object.'],
  [Promise.resolve([]), {}, 'Put await before'],
  [[[1, 2]], {}, 'Row 1 of the table is an array, so it names no columns.'],
  [[{ mark: 1 }], { format: { mrak: 'd' } }, 'a format for "mrak", but no such column. Did you mean "mark"?'],
  [[{ a: 1 }, { a: 1.5 }], { format: { a: 'd' } }, 'Row 2 of the table, column "a": The format "d" is for whole'],
  [[{ a: {} }], {}, 'A table cannot show an object.'],
  [[{ a: 1 }], { formats: {} }, 'Did you mean "format"?'],
  [[{ a: 1 }], { format: '.1f' }, "The table's format must be an object, but it is a string."],
  [[{ mark: 1 }], { labels: { mrak: 'M' } }, 'a label for "mrak", but no such column. Did you mean "mark"?'],
  [[{ a: 1 }], { labels: { a: 1 } }, 'label for "a" is a number. Give a string.'],
  [[{ a: 1 }], { name: 1 }, "The table's name must be a string"],
  [[{ a: 1 }], 'Marks', "The table's options are a string."],
])('%j with %j is refused', (rows, options, message) => {
  expect(mistakeOf(() => makeTable(rows, options))).toContain(message)
})
