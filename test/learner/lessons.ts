import { cell, fence, frontMatter, lesson } from '../support/markdown.ts'
import { interactive } from './support.ts'

export const tea = lesson(
  frontMatter('interactive: true', 'languages: [en, hi]', 'timeout: 2', 'description: Tea for {{cups}} people.'),
  '# Tea for {{cups}}',
  'We pour {{cups}} cups. Nobody takes sugar. That is {{litres}} litres, or $v = {{litres:.3f}}$.',
  '[hi] हम {{cups}} कप भरते हैं।',
  cell('//| label: order', 'const cups: number = 4', "record('cups', cups)", "console.log('cups:', cups)"),
  '## All {{cups}} cups',
  '| What | Amount |\n|---|---|\n| Water | {{litres}} |',
  cell(
    '// hide',
    "console.log('a hidden line')",
    'const litres = cups.valueOf() / 4',
    "record('litres', litres, '.2f')",
  ),
  cell(
    '//| label: pot',
    "claim('One pot is enough', litres <= 1.5)",
    "table([{ pot: 'Brown', litres }], { caption: 'For {{cups}} cups' })",
  ),
  '## Cooling',
  cell('//| label: last', "console.log('the end')"),
  cell('//| eval: false', 'neverRun()'),
)

export const charts = interactive(
  '# Charts',
  '::figure[placed]',
  cell('//| label: data', "const top = record('top', 3)"),
  cell(
    '//| label: chart',
    "figure('line', { marks: [Plot.lineY([1, 2, top])], color: { legend: true } }, { caption: 'Up to {{top}}' })",
  ),
  cell('// hide', "figure('placed', { marks: [Plot.barY([top, 1])] }, { alt: 'A bar of {{top}}' })"),
)

export const quiz = ':::quiz\nWhich is even?\n\n- [ ] Three\n- [x] Four\n\nTwo divides it.\n:::'

export const practice = interactive(
  '# Practice',
  cell('//| label: list', 'const list = [1, 2]'),
  '::::exercise[Double it]',
  'Finish `double`.',
  fence('ts starter', 'const double = (n: number) => n'),
  fence('ts solution', 'const double = (n: number) => 2 * n', 'console.log(double(4))'),
  fence(
    'ts check',
    "claim('Zero stays zero', double(0) === 0)",
    "claim('Two becomes four', double(list[1]) === 4)",
    "claim('It prints eight', output.trim() === '8')",
  ),
  ':::hint\nThink of a sum.\n:::',
  ':::hint\nMultiply.\n:::',
  '::::',
  quiz,
  ':::quiz\nWhich are prime?\n\n- [x] Two\n- [x] Five\n- [ ] Nine\n:::',
  ':::predict\nHow long is the list?\n:::',
  cell('//| label: length', 'const size = list.length', "console.log('length', size)", "record('size', size)"),
)

const printing = (...expressions) => cell(...expressions.map((expression) => `console.log(${expression})`))

/** Lessons that use what differs between Node and a browser, or between browsers. */
export const portable = {
  'lessons/dates.md': interactive(
    cell('const date = new Date(2024, 2, 31, 23, 30)', 'class Day extends Date {}'),
    printing(
      'date, String(date), date.toDateString(), date.toTimeString(), date.getHours(), date.getDay(), date.getTimezoneOffset()',
      'new Date(new Date(date).setDate(40)), new Day(2020, 0).toJSON(), date.constructor === Date, String(new Date(NaN))',
      "['2024-03-05', '2024-03-05T10:00', '2024-03-05 10:00', '2024-03-05 10:30:00', '2024-03-05 10:30:00 UTC', '03-05-2024', 'March 2024', '2024-02-30', '2024-03-05T10:00+02:00', '2024-03-05T10:00:00.5Z', 'March 5, 2024', '3/5/2024 1:00 PM', '5 Mar 2024 10:00 EST', '2024-3-5', '2024', '2024/03/05', 'Tue Mar 05 2024 10:00:00 GMT+0100 (CET)', 'soon', ''].map(Date.parse)",
      "new Date('Sent 2024-03-05 10:30'.match(/2024.*/)), new Date(date), new Date(null), new Date({ valueOf: () => 5 })",
      "date.toLocaleString(), date.toLocaleDateString('de'), date.toLocaleTimeString([], { timeZone: 'Asia/Tokyo' })",
      "new Intl.DateTimeFormat().format(date), Intl.DateTimeFormat('zz').resolvedOptions().timeZone",
      "(1234.5).toLocaleString(), 12345n.toLocaleString(), [1e4, date].toLocaleString(), new Intl.NumberFormat('zz').format(1e4)",
      "'I'.toLocaleLowerCase(), 'i'.toLocaleUpperCase(), ['ı', 'i', 'çb', 'cz'].sort((a, b) => a.localeCompare(b))",
      "new Intl.ListFormat().format(['a', 'b']), new Intl.RelativeTimeFormat().format(-1, 'day')",
      'Math.random(), rng(7).gauss()',
    ),
    cell("figure('time', { x: { type: 'time' }, marks: [Plot.dotX([date, new Date(2024, 3, 2)])] }, { alt: 'Days' })"),
  ),
  'lessons/cached.md': interactive(
    cell('const random = rng(1), rows = new Set([{ n: 2 }])'),
    cell(
      '//| cache: true',
      'const [first] = rows, xs = Float64Array.of(random.gauss(), Date.now()), bytes = new Map([[1n, /a/g]])',
      'class Scale { static by = 3; static of = [Scale.by] }',
    ),
    printing('rows.has(first), xs, bytes, Scale.of, random.gauss()'),
  ),
  'lessons/language.md': interactive(
    cell("const name = 'mine', close = 1, Set = 2", 'enum Colour { Red }', 'let total = 1'),
    cell('namespace Shapes { export const sides = 4 }', 'const total = Shapes.sides'),
    cell('const loud = (method: any) => () => method().toUpperCase()', "class A { @loud hi() { return 'hi' } }"),
    cell('//| error: true', 'null.x'),
    cell('//| error: true', 'const = 1'),
    printing(
      'name, close, Set, Colour, total, new A().hi(), new A()',
      "new Map([['a', { b: [1n, Symbol('s')] }]]), Array(120).fill(1.5), new Float64Array(2), new RangeError('far')",
      "new Map([['a', 1]]).keys(), new Map([['a', 1]]).entries(), new Map().values(), '%d%%', -0",
    ),
    cell("process.stdout.write('no line break')", 'await new Promise((done) => setTimeout(done, 5))'),
    cell("console.log('\\nafter a blank line\\r\\n')", 'console.table([{ a: 1 }])'),
  ),
  'lessons/errors.md': interactive(
    cell('const box: any = { list: [1] }', 'class Mine extends Error { code = 3 }'),
    ...[
      'nope',
      'nope = 1',
      'box.lid.size',
      'box.lid.size = 1',
      'box.list[5][0]',
      'box.open(1)',
      'box = 2',
      'for (const each of [1]) each++',
      'for (const at = 0; at < 3; at += 1) {}',
      '{ const k = 1; ({ k } = { k: 2 }) }',
      '{ 1/early; const early = 1 }',
      '{ new Early(); class Early {} }',
      '{ const read = () => soon; read(); let soon = 1 }',
      'const down = (n: number) => down(n - 1); down(1)',
    ].map((code) => cell('//| error: true', code)),
    cell('try { box.lid.size } catch (error) { console.log(error.message, error) }'),
    cell('try { box.lid.size } catch (error) { console.log(Object.getOwnPropertyNames(error).sort()) }'),
    cell('const { a = 1, b = a } = box, [c, d = c] = [2]', 'console.log(a, b, c, d)'),
    printing(
      "new Error('boom'), [new Mine('in a list')], new Error('outer', { cause: new TypeError('inner') })",
      'String((x) => Math.sin(x)), String(async (x) => await x)',
    ),
  ),
  'lessons/deep/imports.md': interactive(
    cell(
      "import { mean, load } from '../_lib/maths.ts'",
      "import settings from './settings.json'",
      "import twice from 'twice'",
      "const { extra } = await import(`./${'extra'}.ts`)",
    ),
    printing("mean(await load()), settings, twice(2), extra, await readText('../deep/note.txt')"),
    cell('//| error: true', "await readText('absent.txt')"),
    cell("figure('styled', await readText('shape.svg'), { alt: 'A shape' })"),
    cell(
      "import { plot, dotX } from '@observablehq/plot'",
      "figure('dots', plot({ marks: [dotX([1, 2])] }), { alt: 'Dots' })",
    ),
  ),
  'lessons/bytes.md': interactive(
    cell("import encode from 'encode'", "import { size } from './_lib/size.ts'"),
    printing("encode('चाय').toString('base64'), encode('tea'), size('चाय')"),
  ),
  'node_modules/encode/index.js': 'module.exports = (text) => Buffer.from(text)',
  'lessons/_lib/size.ts': 'export const size = (text: string) => globalThis.Buffer.byteLength(text)',
  'lessons/_lib/maths.ts': `import { readCsv, record } from 'showwork'
    export const load = async () => (await readCsv(import.meta.dirname + '/marks.csv')).map((row) => row.mark)
    export const mean = (list: number[]) => record('mean', list.reduce((a, b) => a + b) / list.length)`,
  'lessons/_lib/marks.csv': '\ufeffname;mark\r\nAsha;1,5\r\nBo;2,25\r\n',
  'lessons/deep/extra.ts': 'export const extra = 5',
  'lessons/deep/note.txt': '</script> नमस्ते \u2028',
  'lessons/deep/settings.json': '{ "on": true }',
  'lessons/deep/shape.svg': '<svg viewBox="0 0 9 9"><style>rect{fill:teal}</style><rect width="4" height="4"/></svg>',
  'node_modules/twice/package.json': '{ "name": "twice", "main": "index.js", "browser": { "os": false } }',
  'node_modules/twice/index.js': `require('os')
    module.exports = (n) => process.env.NODE_ENV ? require('fs') : 2 * n`,
}
