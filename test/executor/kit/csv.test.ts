import fc from 'fast-check'
import Papa from 'papaparse'
import { expect, test } from 'vitest'
import { parseCsv } from '../../../build/executor/kit/csv.ts'
import { withoutPadding } from '../../../build/executor/kit/csv-records.ts'
import { mistakeOf } from '../../support/mistake.ts'

const read = (text, options) => parseCsv(text, 'marks.csv', options)
const column = (cells, separator = ',') => {
  const text = Papa.unparse([['name', 'x'], ...cells.map((cell) => ['a', cell])], { delimiter: separator })
  return read(text).map(({ x }) => x)
}

test.each([
  ['clean', 'name,mark\nAsha,12.5\nBen,7\n'],
  ['a BOM, CRLF and no last line end', '\ufeffname,mark\r\nAsha,12.5\r\nBen,7'],
  ['mixed line ends', 'name,mark\rAsha,12.5\r\r\nBen,7\n'],
  ['tabs', 'name\tmark\nAsha\t12.5\nBen\t7\n'],
  ['bars', 'name | mark\nAsha | 12.5\nBen | 7\n'],
  ['semicolons and decimal commas', 'name;mark\nAsha;12,5\nBen;7\n'],
  ['quoted decimal commas', 'name,mark\nAsha,"12,5"\nBen,7\n'],
  ['a sep line', 'sep=;\nname;mark\nAsha;12,5\nBen;7\n'],
  ['spaces around cells', ' name , "mark" \n "Asha",\t12.5\nBen , 7 '],
  ['empty rows', '\n,\nname,mark\n\nAsha,12.5\n , \nBen,7\n\n'],
  ['empty columns', ',name,,mark,\n,Asha,,12.5,\n,Ben,,7,\n'],
  ['separators after the last cell', 'name,mark\nAsha,12.5,\nBen,7,,\n'],
  ['a title', 'Marks\nname,mark\nAsha,12.5\nBen,7\n'],
  ['padded titles', 'Marks,\nTerm 2,\n,\nname,mark\nAsha,12.5\nBen,7\n'],
  ['a title with a comma', 'Marks, term 2\nname;mark\nAsha;12,5\nBen;7\n'],
])('a file with %s', (_, text) => {
  expect(read(text)).toEqual([
    { name: 'Asha', mark: 12.5 },
    { name: 'Ben', mark: 7 },
  ])
})

test.each([
  [
    ['1', '', '-2.5', '.5', '1e3', '+4', '−3'],
    [1, null, -2.5, 0.5, 1000, 4, -3],
  ],
  [
    ['1.234', '2'],
    [1.234, 2],
  ],
  [
    ['1,234.5', '2,000', '1,23,456'],
    [1234.5, 2000, 123456],
  ],
  [
    ['1.234,5', '2.000', '1\u00a0000,5'],
    [1234.5, 2000, 1000.5],
  ],
  [['21000000000000000'], [2.1e16]],
  [
    ['', ''],
    [null, null],
  ],
])('%j are numbers', (cells, numbers) => {
  expect(column(cells)).toEqual(numbers)
})

test.each([
  '007',
  'NA',
  '0x10',
  'Infinity',
  '1e999',
  '5%',
  '2020-03-01',
  '+4915112345678',
  '9007199254740993',
  '192.168.100.200',
])('%s makes its column text', (cell) => {
  expect(column(['1', cell, ''])).toEqual(['1', cell, ''])
})

test.each([
  ['a,b\n" x ","1\r\n""2"", 3"\n', [{ a: ' x ', b: '1\n"2", 3' }]],
  ['a,b\n5" nail, "x , y"\n', [{ a: '5" nail', b: 'x , y' }]],
  [
    ',a\n0,x\n1,y\n',
    [
      { column1: 0, a: 'x' },
      { column1: 1, a: 'y' },
    ],
  ],
  [
    'a,,c\nx,y,z\nu,v,w\n',
    [
      { a: 'x', column2: 'y', c: 'z' },
      { a: 'u', column2: 'v', c: 'w' },
    ],
  ],
  [
    'a,b\nx,p;q\ny,r;s\n',
    [
      { a: 'x', b: 'p;q' },
      { a: 'y', b: 'r;s' },
    ],
  ],
  ['Price, EUR;n\n1,5;2\n', [{ 'Price, EUR': 1.5, n: 2 }]],
  ['a;b\n1.234;0,5\n', [{ a: 1234, b: 0.5 }]],
  ['a;b\n1.234;0.5\n', [{ a: 1.234, b: 0.5 }]],
  ['Sales\nland,2019,2020\nPeru,1,2\n', [{ land: 'Peru', 2019: 1, 2020: 2 }]],
  ['Pets\n\nname,kind\nRex,dog\n', [{ name: 'Rex', kind: 'dog' }]],
  [
    'a,b\nx,absent\ny,2\n',
    [
      { a: 'x', b: 'absent' },
      { a: 'y', b: '2' },
    ],
  ],
  ['word\nx;y\nz\n', [{ word: 'x;y' }, { word: 'z' }]],
  ['a,b\n', []],
])('%j', (text, rows) => {
  expect(read(text)).toEqual(rows)
})

test('a column may be called __proto__', () => {
  expect(JSON.stringify(read('__proto__,constructor\nx,\n'))).toBe('[{"__proto__":"x","constructor":null}]')
})

test.each([
  [
    'a;b\nx;1,234\n',
    'Row 2 of marks.csv has 1,234 in column "b", which could mean 1234 or 1.234.',
    { decimal: ',' },
    [{ a: 'x', b: 1.234 }],
  ],
  ['a;b\nx;1.234\n', 'which could mean 1.234 or 1234.', { decimal: '.' }, [{ a: 'x', b: 1.234 }]],
  [
    'a;b\nx;1.5\ny;2,5\n',
    'has 1.5 in row 2, but 2,5 in row 3.',
    { text: ['b'] },
    [
      { a: 'x', b: '1.5' },
      { a: 'y', b: '2,5' },
    ],
  ],
  ['a,b;c\nx,y;z\n', 'at each semicolon or at each comma.', { separator: ';' }, [{ 'a,b': 'x,y', c: 'z' }]],
  ['5.1,x\n', 'should name the columns, but it holds the number 5.1.', { header: ['a', 'b'] }, [{ a: 5.1, b: 'x' }]],
  [
    'Pets,\na,b\nx,y\n',
    'could be the header, or a title above a header in row 2.',
    { header: 2 },
    [{ a: 'x', b: 'y' }],
  ],
  ['Marks, term 2\n\na,b\nx,1\n', 'a title above a header in row 3.', { header: 3 }, [{ a: 'x', b: 1 }]],
  ['tags\na;b;c\nd;e;f\n', 'If it names the only column', { separator: '\t' }, [{ tags: 'a;b;c' }, { tags: 'd;e;f' }]],
  ['a\n1,5\n2,5\n', 'Row 2 of marks.csv has 2 cells', { separator: ';' }, [{ a: 1.5 }, { a: 2.5 }]],
])('%j is ambiguous until an option settles it', (text, message, options, rows) => {
  expect(mistakeOf(() => read(text))).toContain(message)
  expect(read(text, options)).toEqual(rows)
})

test.each([
  ['a,b,c\n1,2,3\n\n4,5\n', {}, 'Row 4 of marks.csv has 2 cells, but the header has 3. Keep the comma'],
  ['a,b\nx,1\nLee, Jo,2\n', {}, 'Row 3 of marks.csv has 3 cells, but the header has 2. Put quotes around'],
  ['a,b\n"x\ny",1\n"z,2\n', {}, 'Row 3 of marks.csv opens a quote that is never closed.'],
  ['a,b\n"x" y,1\n', {}, 'Row 2 of marks.csv has text after a closing quote.'],
  ['a,b,a\n1,2,3\n', {}, 'Row 1 of marks.csv names both column 1 and column 3 "a".'],
  [' \n', {}, 'marks.csv is empty.'],
  ['a\n1\n', { header: 9 }, 'Row 9 of marks.csv is empty.'],
  ['zip\n1\n', { text: ['zpi'] }, 'no column "zpi". Did you mean "zip"?'],
  ['a\n', { delimiter: ';' }, 'Did you mean "separator"?'],
  ['a\n', { header: false }, 'Give a row number or an array of names.'],
])('%j with %j is refused', (text, options, message) => {
  expect(mistakeOf(() => read(text, options))).toContain(message)
})

test('what a spreadsheet saves is read back', () => {
  const text = fc.string({ unit: fc.constantFrom(...'ab ,;|\t"\nआ') }).map((rest) => `x${rest}x`)
  const row = fc.record({ note: text, mark: fc.option(fc.integer().map((n) => n / 4)), name: text })
  const style = fc.record({
    delimiter: fc.constantFrom(',', ';', '\t'),
    newline: fc.constantFrom('\n', '\r\n'),
    quotes: fc.boolean(),
  })
  const property = fc.property(fc.array(row, { minLength: 1 }), style, (rows, options) => {
    expect(read(Papa.unparse(rows, options))).toEqual(rows)
  })
  fc.assert(property, { seed: 1, numRuns: 1000 })
})

test('spaces are stripped around a cell with millions of quotes', () => {
  const text = `a, b\n1, "${'""'.repeat(6_000_000)}" \n`
  expect(withoutPadding(text, ',')).toHaveLength(text.length - 3)
})

test("pandas' unnamed index and a title of two cells leave the real header", () => {
  expect(read(',,label\nA,x,foo\nB,y,bar')).toEqual([
    { column1: 'A', column2: 'x', label: 'foo' },
    { column1: 'B', column2: 'y', label: 'bar' },
  ])
  expect(read('Table 1,GDP,,\nCountry,2019,2020,2021\nA,1.5,2,3')).toEqual([
    { Country: 'A', 2019: 1.5, 2020: 2, 2021: 3 },
  ])
  expect(column(['9007199254740993.0', ''])).toEqual(['9007199254740993.0', ''])
})

test.each([
  ['Population by city, 2020\ncity,pop\nA,1\nB,2', 'a header in row 2'],
  ['# made by x, v2\nx,y\n1,2\n3,4', 'a header in row 2'],
  ['Station,Berlin\nUnit,Celsius\nDate,Temp\n2024-01-01,1.5\n2024-01-02,2', 'a header in row 3'],
  ['Konto;Giro;\nName;A;\nBank;B;\nOrt;C;\n\nTag;Text;Betrag\nMo;Tee;1,5\nDi;Brot;2', 'a header in row 6'],
  ['Alice,1990\nBob,1985\nCy,2001', 'holds the number 1990'],
  ['version https://git-lfs.github.com/spec/v1\nsize 9', 'Git LFS pointer'],
  ['<!DOCTYPE html>\n<p>Not found', 'a web page'],
])('%j is not misread', (text, cause) => {
  expect(mistakeOf(() => read(text))).toContain(cause)
})

test('gaps and units at the top of a table are no header', () => {
  expect(read('name,mark\nAnn,NA\nBob,NA\nCy,1\nDi,2')).toHaveLength(4)
  expect(read('time,speed\ns,m/s\n1,2\n3,4')).toHaveLength(3)
})
