const throws = (code) => `//| error: true\n${code}`

export function exercise(starter, solution, check) {
  const fences = Object.entries({ starter, solution, check }).map(([role, code]) => `\`\`\`ts ${role}\n${code}\n\`\`\``)
  return `::::exercise[Try]\n${fences.join('\n\n')}\n::::`
}

export const helpers = {
  'lessons/shapes.ts': `import { record } from 'showwork'
export interface Shape { sides: number }
export const square: Shape = { sides: 4 }
export const keep = (n: number) => record('kept', n)
export default class Box { private size = 1; get area() { return this.size ** 2 } }`,
  'lessons/loose.js': 'export const cache = {}\nexport class Stack {}\nexport const each = (xs, f) => xs.map(f)',
  'lessons/data.json': '{ "rows": [1, 2], "name": "x" }',
  'node_modules/untyped/package.json': '{ "name": "untyped" }',
  'node_modules/untyped/index.js': 'exports.make = (options) => options',
  'node_modules/typed/package.json': '{ "name": "typed" }',
  'node_modules/typed/index.js': 'exports.size = 3',
  'node_modules/typed/index.d.ts': 'export const size: number',
}

/** Lessons, as lists of cells, that run without an error. */
export const allowed = {
  'a class that extends its namesake': [
    'class P { a = 1 }',
    'class P extends P { b = this.a; static one = new P() }\nP.one.b',
  ],
  'every keyword': [
    'const x = 1\nx.toFixed()',
    "let x = 'a'\nx += 'b'",
    'var x = [true]\nx.push(false)',
    'function x(n: number) { return n }\nx(1)',
    'class x { a = 1 }\nnew x().a',
    'enum x { A }\nx.A',
    'namespace x { export const b = 1 }\nx.b.toFixed()',
    "import x from 'node:path'\nx.join('a')",
    'const { x, y: [z] } = { x: 1n, y: [2] }\nx + BigInt(z)',
  ],
  'a value made from its old self': [
    'const data = [1, 2, 3]',
    'const data = data.filter((n) => n < data.length).map(String)',
    "data[0].trim()\nconst data = data.join(), size = data.trim().length\ndata.split(',')",
    'function parsed() { return data.split(",").map(Number) }\nconst data = parsed()\ndata[0].toFixed()',
    'const data = (() => data.length)()\ndata.toFixed()',
  ],
  'a function that is declared again and calls itself': [
    "const fib = 'none'",
    'const fib = (n: number): number => (n < 2 ? n : fib(n - 1) + fib(n - 2))\nfib(5)',
  ],
  'names of later cells in functions': [
    'const early = () => late(rate).toFixed()\nclass Report { text = () => title.trim() }',
    "function late(n: number) { return n }\nconst rate = 2, title = 'a'\nearly()\nnew Report().text()",
  ],
  'an earlier function that sees the new value': [
    'const x = 1\nconst shout = () => x.toUpperCase()\nconst get = () => x\nget().toFixed()',
    "const x = 'a'\nshout()\nget().toUpperCase()",
  ],
  'types across cells': [
    'type Id = number\ninterface Row { id: Id; next?: Later }\nconst first: Row = { id: 1 }',
    'interface Later { n: 1 }\nconst second: Row = { id: first.id, next: { n: 1 } }',
    "type Id = string\ninterface Row { key: Id }\nconst third: Row = { key: 'k' }\nfirst.id.toFixed()",
    'const Row = 3\nconst fourth: Row = third\ntype Three = typeof Row\nconst three: Three = 3',
    'interface Wide extends Row { w: 1 }\nclass Impl implements Row { key = "" }\nconst wide: Wide = { key: "", w: 1 }',
    'type Item<Row> = Row extends (infer Id)[] ? { [Wide in "a"]: Id } : never\nconst item: Item<1[]> = { a: 1 }',
  ],
  'enums and classes that are replaced': [
    'enum Colour { Red }\nclass Pen { private ink = 1; use() { return this.ink } }',
    'const isRed = (c: Colour) => c === Colour.Red\nconst write = (pen: Pen) => pen.use()\nwrite(new Pen())',
    'enum Colour { Blue, Red = Blue + 1 }\nclass Pen { private ink = 2; use() { return this.ink } }',
    'isRed(Colour.Red)\nwrite(new Pen())\nconst c: Colour.Blue = Colour.Blue',
    'namespace Geo { export interface P { x: number } export const zero: P = { x: 0 } }',
    'namespace Geo.Deep { export type P = string; export const zero: P = "" }\nconst p: Geo.Deep.P = Geo.Deep.zero',
  ],
  'inner names and properties like a redeclared one': [
    'const data = 1',
    `const data = 'a'
class Holder { constructor(public data: number[]) { data.push(1) } }
namespace Inner { export const data = true }
const copy = { data }, { data: other } = copy
data: for (const data of [[1]]) { data.push(new Holder([]).data.length); continue data }
try { copy.data.trim() } catch (data) { Inner.data.valueOf() }
function own({ data = 2 }) { { var x = data } return x.toFixed() + other.trim() }
const isText = (data: unknown): data is string => typeof data === 'string'`,
    'let data = 0\n;({ data } = { data: 2 })\n;({ data = 3 } = {} as { data?: number })\nconst all = { ...{ data } }',
    'const { a, ...data } = { a: 1, b: 2 }\ndata.b\nfor (var i = 0; i < 1; i++) {}',
    "for (var i of ['a']) i.trim()\nconst [data] = [['b']]\ndata[0].trim()",
  ],
  imports: [
    "import { square, Shape } from './shapes.ts'\nimport Box from './shapes.ts'\nconst box = new Box()",
    "const shape: Shape = square\nimport { square, type Shape, keep } from './shapes'\nkeep(shape.sides)",
    "import Box, * as all from './shapes.js'\nconst same: Box = box\nconst other: all.Shape = all.square",
    "import fs from 'node:fs'\nimport { join } from 'path'\nfs.existsSync(join('a'))\nimport { rng } from 'showwork'",
    "import data from './data.json'\nimport again from './data.json' with { type: 'json' }\ndata.rows[0] + again.rows[1]",
    "import { size } from 'typed'\nsize.toFixed()\nconst { square } = await import('./shapes.ts')\nsquare.sides",
    "type Box = import('./shapes.ts').Shape\nconst b: Box = square\nimport.meta.url.trim()\nimport.meta.dirname",
  ],
  'things without types': [
    "import { cache, each, Stack } from './loose.js'\nimport { make } from 'untyped'",
    "cache['a'] = 1\nconst stack: Stack = new Stack()\neach([1], (n) => n)\nmake<number>({ on: ({ x }) => x })",
    "const json = await readJson('data.json')\njson.rows.map((row, ...rest) => row + rest.length)",
  ],
  exports: [
    'export const xs = []\nxs.push(1)\nexport default function f() { return 1 }\nexport type T = 1',
    'export const xs = f()\nexport default class {}\nexport { xs as ys }',
    'export default 1 + 2\nexport { xs }\nexport async function g() {}\nawait g()',
    'export default function () {}\n[xs].length',
  ],
  'the kit and globals shadowed': [
    'table([{ a: 1 }])\nconst seen: Set<number> = new Set([1])\nconst ages: Record<string, number> = {}\nconst greet = () => name.trim() + document.words',
    "const name = 'a', document = { words: 1 }, top = 1, length = 2, event = 3\ninterface Node { next?: Node }",
    'const table = [1]\nclass Set { own = table[0] }\ninterface Record { id: 1 }\nnew Set().own\nseen.has(1)\ngreet()',
    "const record: Record = { id: record('id', 1) }\nconst node: Node = {}\nconst Plot = 1\nconst process = (n: number) => n\nprocess(Plot)",
  ],
  'variables that fill up later': [
    'let total\nlet label: string\nconst list = []\nlet best: number | null = null',
    "total = 1\nlabel = 'a'\nlist.push(total)\nbest = 2",
    'total.toFixed()\nlabel.trim()\nlist.map((n) => n.toFixed())\nbest.toFixed()',
  ],
  'cells that throw or do not run': [
    'const kept = [1]\nlet maybe: string | undefined',
    throws("const made = [1, 2]\nconst wrong: number = 'a'\nthrow new Error('no')"),
    throws('const kept: string = kept.nothing.at.all'),
    throws('const broken = {{{'),
    "//| eval: false\nconst kept: number = 'a'",
    "made.map((n) => n.toFixed())\nkept.push(2)\nmaybe = 'a'\nmaybe.trim()",
  ],
  'what a cell did before it threw': [
    "let note: string | undefined\nconst log = []\nfunction fail(): never { throw new Error('no') }",
    throws("note = 'a'\nlog.push(1)\nfail()\nconsole.log('never')"),
    'note.trim()\nlog.map((n) => n.toFixed())',
  ],
  'other syntax': [
    'const pick = 1, Base = 2, Level = 3',
    `function pick(x: string): string
function pick(x: number): number
function pick(x: unknown) { return x }
export abstract class Base<T> { static made = 0; abstract value: T; static { Base.made++ } }
export const enum Level { Low }
const named = (target: unknown) => {}
@named class Child extends Base<number> { value = pick(1) + Level.Low }
function assertText(x: unknown): asserts x is string {}
const tag = (parts: TemplateStringsArray) => parts[0]`,
    `const tag = tag\`a\` satisfies string
const maybe: unknown = tag
assertText(maybe)
function counter() {}
type Pair = [pick: typeof pick, Base: Base<number>] | { Base(tag: 1): void }`,
    'counter.count = maybe.length\nfor await (const pick of [Promise.resolve(1)]) pick.toFixed()\n;({ a: 1 })',
  ],
  exercises: [
    'const base = 2\nlet shared = 1',
    exercise(
      'function scale(n: number): number {\n  // your turn\n}',
      "import { join } from 'node:path'\nconst shared = join('a')\nfunction scale(n: number) { return n * base }",
      "claim('It scales', scale(2) === 4 && output.trim() === '' && shared.trim() === 'a')",
    ),
    exercise('const scale = 0', "const scale = 'big'", "const output = scale.length\nclaim('It is big', output > 1)"),
    'shared.toFixed()',
  ],
  'the kit and Plot': [
    "const n: number = record('n', 1, '.1f')\nconst options: Plot.PlotOptions = { marks: [Plot.dot([{ a: n }], { x: (d) => d.a })] }",
    "figure('a', options, { alt: 'A dot.' })\nfigure('b', Plot.plot(options), { alt: 'A dot.' })\nrng(1).choice(['a']).trim()",
  ],
  'odd text': [
    "const मान = '😀'; const x = 1 // a comment",
    '',
    '// only a comment',
    "const मान = 2\n'use strict'\nमान.toFixed()",
  ],
}
