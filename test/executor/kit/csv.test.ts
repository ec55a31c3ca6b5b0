import fc from 'fast-check'
import Papa from 'papaparse'
import { expect, test } from 'vitest'
import { parseCsv } from '../../../build/executor/kit/csv/csv.ts'
import { withoutPadding } from '../../../build/executor/kit/csv/records.ts'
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
  ['a;b\n1.234.567;0.5\n', [{ a: 1234567, b: 0.5 }]],
  ['a,b\n1 234," 2.5 "\n', [{ a: 1234, b: 2.5 }]],
  [',2019,2020\nPeru,1,2\n', [{ column1: 'Peru', 2019: 1, 2020: 2 }]],
  ['id,2019,2020\n1,1800,1900\n', [{ id: 1, 2019: 1800, 2020: 1900 }]],
  [',0,1\n0,1.5,2.5\n', [{ column1: 0, 0: 1.5, 1: 2.5 }]],
  ['land,2020\nPeru,340\n', [{ land: 'Peru', 2020: 340 }]],
  ['Sales\n,a\n0,1\n', [{ column1: 0, a: 1 }]],
  ['Source,Bank,\n\nland,code,1960,1961,\nPeru,PE,1,,\n', [{ land: 'Peru', code: 'PE', 1960: 1, 1961: null }]],
  ['name,score,,\nAsha,1,2,x\n', [{ name: 'Asha', score: 1, column3: 2, column4: 'x' }]],
  ['a\tb\n5" nail\t"x\ny"\n', [{ a: '5" nail', b: 'x\ny' }]],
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
  ['a;b\n1.234;0,5\n', 'could mean 1.234 or 1234.', { decimal: ',' }, [{ a: 1234, b: 0.5 }]],
  ['a\tb\n1.234\t0,5\n', 'could mean 1.234 or 1234.', { decimal: ',' }, [{ a: 1234, b: 0.5 }]],
  ['a,b\n"1,234",0.5\n', 'could mean 1234 or 1.234.', { decimal: '.' }, [{ a: 1234, b: 0.5 }]],
  ['Monat;Umsatz\n10.2023;12.345\n', 'column "Umsatz"', { decimal: ',' }, [{ Monat: '10.2023', Umsatz: 12345 }]],
  [
    '0,1\n1,2.7\n',
    'holds the number 0.',
    { header: ['x', 'y'] },
    [
      { x: 0, y: 1 },
      { x: 1, y: 2.7 },
    ],
  ],
  ['2019,2020\n1,2\n', 'holds the number 2019.', { header: 1 }, [{ 2019: 1, 2020: 2 }]],
  ['a,b,,\nw,x,y,z\n', 'a header in row 2.', { header: 1 }, [{ a: 'w', b: 'x', column3: 'y', column4: 'z' }]],
  ['a,,\nx,y,z\n', 'a header in row 2.', { header: 1 }, [{ a: 'x', column2: 'y', column3: 'z' }]],
  ['Table 1,GDP,\nland,2019,2020\nA,1,2', 'a header in row 2.', { header: 2 }, [{ land: 'A', 2019: 1, 2020: 2 }]],
  [
    'a\tb\n1\t"x\n2\ty"\n',
    'Row 2 of marks.csv opens a quote that spans 2 lines',
    { quotes: false },
    [
      { a: 1, b: '"x' },
      { a: 2, b: 'y"' },
    ],
  ],
  ['a\tb\n1\t"x\n2\ty"\n', '{ quotes: true }', { quotes: true }, [{ a: 1, b: 'x\n2\ty' }]],
  ['a\tb\n1\t "Weird" Al\n', '{ quotes: false }', { quotes: false }, [{ a: 1, b: '"Weird" Al' }]],
  ['a\n1\nNA\n<5\n2\n', '{ missing: ["NA","<5"] }', { missing: ['NA', '<5'] }, [1, null, null, 2].map((a) => ({ a }))],
  ['a\n1\ninf\n2\n', '{ text: ["a"] }', { text: ['a'] }, ['1', 'inf', '2'].map((a) => ({ a }))],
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
  ['a\n1\n2\nNA\n', { missing: ['-999'] }, 'Row 4 of marks.csv has "NA" in column "a"'],
  ['a;b\n1,5;x\n2,5;y\n3.5;z\n', { decimal: ',' }, 'Row 4 of marks.csv has "3.5" in column "a"'],
  ['a\n1.5\n2.5\n007\n', {}, 'Row 4 of marks.csv has "007"'],
  ['time,speed\ns,m/s\n1,2\n3,4', {}, 'Row 2 of marks.csv has "s" in column "time"'],
  ['year,n\n2001,1\n2002,2\nTotal,3', {}, 'Row 4 of marks.csv has "Total"'],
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
    expect(read(Papa.unparse(rows, options), { quotes: options.delimiter === '\t' || undefined })).toEqual(rows)
  })
  fc.assert(property, { seed: 1, numRuns: 1000 })
})

test('spaces are stripped around a cell with millions of quotes', () => {
  const text = `a, b\n1, "${'""'.repeat(6_000_000)}" \n`
  expect(withoutPadding(text, ',')).toHaveLength(text.length - 3)
})

test("pandas' unnamed index leaves the real header, and its long integers keep their digits", () => {
  expect(read(',,label\nA,x,foo\nB,y,bar')).toEqual([
    { column1: 'A', column2: 'x', label: 'foo' },
    { column1: 'B', column2: 'y', label: 'bar' },
  ])
  expect(column(['9007199254740993.0', ''])).toEqual(['9007199254740993.0', ''])
})

test.each([
  ['Population by city, 2020\ncity,pop\nA,1\nB,2', 'a header in row 2'],
  ['# made by x, v2\nx,y\n1,2\n3,4', 'a header in row 2'],
  ['Station,Berlin\nUnit,Celsius\nDate,Temp\n2024-01-01,1.5\n2024-01-02,2', 'a header in row 3'],
  ['Konto;Giro;\nName;A;\nBank;B;\nOrt;C;\n\nTag;Text;Betrag\nMo;Tee;1,5\nDi;Brot;2', 'a header in row 6'],
  ['Alice,1990\nBob,1985\nCy,2001', 'holds the number 1990'],
  ['Alice,2000\nBob,3500', 'holds the number 2000'],
  ['Alice,1990,2020\nBob,1985,2019', 'holds the number 1990'],
  ['a,1,2,3\nb,4,5,6', 'holds the number 1'],
  ['version https://git-lfs.github.com/spec/v1\nsize 9', 'Git LFS pointer'],
  ['<!DOCTYPE html>\n<p>Not found', 'a web page'],
])('%j is not misread', (text, cause) => {
  expect(mistakeOf(() => read(text))).toContain(cause)
})

test('gaps at the top of a table are no header', () => {
  expect(read('name,mark\nAnn,NA\nBob,NA\nCy,1\nDi,2').map(({ mark }) => mark)).toEqual([null, null, 1, 2])
})

const marks = ['NA', 'n/a', 'NaN', 'NULL', 'None', '#N/A', '-', '–', '.', '..', '?']

test.each(marks)('%s is null among numbers, and text elsewhere', (mark) => {
  expect(column(['95', mark, '1.5'])).toEqual([95, null, 1.5])
  for (const cells of [['DE', mark], ['02134', '10001', mark], [mark]]) expect(column(cells)).toEqual(cells)
})

test('a mark of your own is missing however the number is written, but not among words', () => {
  expect(read('a,b,c\n-999,-999,-999\n-999.0,x,-999\n3,y,-999', { missing: ['-999'] })).toEqual([
    { a: null, b: '-999', c: null },
    { a: null, b: 'x', c: null },
    { a: 3, b: 'y', c: null },
  ])
})

test.each([[['1', '2', '3', '4', '5', 'A1', 'B2', 'C3', 'D4']], [['x', 'x', '1']], [['10001', '90210', '02134']]])(
  'the mixed codes %j are text',
  (cells) => expect(column(cells)).toEqual(cells),
)

test('numbers with gaps, however they are saved, are read rightly or refused with an option that then reads them', () => {
  const cell = fc.oneof(
    fc.integer({ min: -9e6, max: 9e6 }),
    fc.integer().map((n) => n / 1000),
    fc.constantFrom('', ...marks),
  )
  const style = fc.constantFrom(
    ['en-US', ','],
    ['en-IN', '\t'],
    ['en-US', ';'],
    ['de-DE', ';'],
    ['fr-FR', ';'],
    ['de-CH', ';'],
  )
  const titles = fc.constantFrom(
    [],
    [['Marks']],
    [
      ['Marks', '', ''],
      ['', '', ''],
    ],
  )
  const cells = fc.array(fc.tuple(cell, cell), { maxLength: 6 })
  const property = fc.property(
    cells,
    style,
    fc.boolean(),
    titles,
    fc.boolean(),
    (body, [locale, delimiter], useGrouping, above, hasStray) => {
      const rows = [[1, 2], ...body, [3, 4]]
      const format = (value) => (typeof value === 'number' ? value.toLocaleString(locale, { useGrouping }) : value)
      const lines = [...rows.map((row) => ['x', ...row.map(format)]), ...(hasStray ? [['x', '#DIV/0!', '5']] : [])]
      const text = Papa.unparse([...above, ['name', 'a', 'b'], ...lines], { delimiter })
      const decimal = format(0.5)[1]
      if (hasStray)
        return void expect(mistakeOf(() => read(text, { decimal }))).toContain('has "#DIV/0!" in column "a"')
      const expected = rows.map((row) => row.map((value) => (typeof value === 'number' ? value : null)))
      const values = (options) => read(text, options).map(({ a, b }) => [a, b])
      expect(values({ decimal })).toEqual(expected)
      let guessed = expected
      try {
        guessed = values()
      } catch ({ remedy }) {
        expect(remedy).toContain('{ decimal:')
      }
      expect(guessed).toEqual(expected)
    },
  )
  fc.assert(property, { seed: 1, numRuns: 1000 })
})
