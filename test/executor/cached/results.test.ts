// Each case is a lesson of three cells, of which the second is cached. The third gives an expression to record.
import fs from 'node:fs'
import path from 'node:path'
import { beforeAll, describe, expect, test } from 'vitest'
import { cell, lesson } from '../../support/markdown.ts'
import { Project, repository } from '../../support/project.ts'

const helpers = {
  'lessons/counter.ts': `let count = 0
    export const LABELS = ['a', 'b']
    const SECRET = { n: 1 }
    export const next = () => ++count
    export const peek = () => count
    export const double = (n) => 2 * n
    export const secret = () => SECRET
    export let total = 0
    export const add = (n) => { total += n }`,
  'lessons/user.ts': "import { next } from './counter.ts'\nexport const ticket = () => next()",
  'lessons/plugin.ts': "import { LABELS } from './counter.ts'\nLABELS.push('c')",
  'lessons/drawn.ts': 'export const r = Math.random()',
  'lessons/pure.ts': 'export const half = (n) => n / 2',
  'lessons/rows.csv': 'x,y\n1,2\n3,4\n',
}
const d3 = "import * as d3 from 'd3'"
const makeCounter = 'const makeCounter = () => { let count = 0; return () => ++count }'

const kept = {
  'data of each kind': ['', 'const v = [new Date(5), new Set([1]), -0, NaN, 2n, /a/g, new Uint8Array([7])]', 'v'],
  'rows that are also in a table above': [
    "const rows = await readCsv('rows.csv')",
    'const big = rows.filter((row) => row.x > 1), index = new Map([[rows[0], rows]])',
    '[(big[0].y = 9), rows, index.get(rows[0]) === rows]',
  ],
  'members of a set above': ['const all = new Set([{ n: 1 }, { n: 2 }])', 'const [, last] = all', 'all.has(last)'],
  'an assignment to a variable above': ['let best = 0, other = 1', 'best = 7', '[best, other]'],
  'one by a function above': ['let sum = 0; const add = (n) => (sum += n)', 'add(4)', '[add(1), sum]'],
  'a name declared again': ['const x = [1]', 'const x = [2]', 'x'],
  'functions of each form': [
    'const k = 3',
    'let calls = 0; const a = (n) => ++calls * n * k, b = a(2), c = function () { return b }; function* d() { yield c() }',
    '[a(1), c(), [...d()], calls, a.name]',
  ],
  'functions in data': [
    "import { double } from './counter.ts'",
    'const half = (n) => n / 2; const steps = [{ half }, double]',
    '[steps[0].half(8), steps[0].half === half, steps[1] === double]',
  ],
  "a function's properties": [
    '',
    'function f() {}; f.seen = new Map([[1, 2]]); f.prototype.kind = 3',
    '[f.seen, new f().kind]',
  ],
  'classes, with static fields': [
    'class Base { #n = 4; get n() { return this.#n } }',
    'class A extends Base { static made = 0; static { A.ready = true }; constructor() { super(); A.made++ } }; new A()',
    '[new A().n, A.made, A.ready]',
  ],
  'built-in functions': [
    '',
    'const { sqrt } = Math, types = { x: Number }; const norm = (x) => sqrt(x)',
    '[norm(9), types]',
  ],
  'properties of a typed array': ['', 'const m = Object.assign(new Float64Array([NaN, 1]), { rows: 2 })', 'm'],
  "the console's counts and groups": ['', "console.count('a'); console.group('g')", "console.count('a')"],
  'what loading a module does': ["import { LABELS } from './counter.ts'", "await import('./plugin.ts')", 'LABELS'],
  'a built-in that is patched above': [
    'Array.prototype.last = function () { return this.at(-1) }',
    'const n = [1, 2].last()',
    '[n].last()',
  ],
  "D3's groups": [d3, 'const g = d3.group([{ day: new Date(5) }], (row) => row.day)', '[g, g.get(new Date(5))]'],
  'packages beside an unrelated change': [
    `${d3}; import _ from 'lodash'; const log = []`,
    'log.push(1)',
    '[d3.max([1]), _.sum([2])]',
  ],
  'a package behind a function, below the clock': [
    "import _ from 'lodash'; Date.now(); const total = (xs) => _.sum(xs)",
    'const n = total([1])',
    'n',
  ],
  'a stream that a generator draws from': [
    'const r = rng(1), g = (function* () { for (;;) yield r.random() })()',
    'g.next()',
    'r.random()',
  ],
  'an enum': ['', 'enum Kind { A, B }', 'Kind'],
  'an instance and a closure that nothing needs': [
    makeCounter,
    'const u = new URL("a:b"), c = makeCounter(), n = c()',
    'n',
  ],
  'a change that nothing needs': ['const log = [], n = 2', 'log.push(1); const m = n + log.length', '[m, n]'],
  'the random streams': [
    'const a = rng(1), { gauss } = rng(2), draw = () => a.random()',
    'const b = rng(3), { random } = b; draw(), gauss(), random(), Math.random()',
    '[a.random(), gauss(), b.random(), random(), Math.random()]',
  ],
  'a generator inside a closure': ['const roll = ((r) => () => r.randint(1, 1e6))(rng(1))', 'roll()', 'roll()'],
  'one of two counters': [`${makeCounter}; const a = makeCounter(), b = makeCounter()`, 'a()', 'b()'],
  'a pure function of a helper with state': [
    "import { next, double } from './counter.ts'",
    'const n = next()',
    'double(n)',
  ],
  "a helper's constants": [
    "import { LABELS, secret } from './counter.ts'",
    'const v = { LABELS, s: secret() }',
    '[v.LABELS === LABELS, v.s === secret()]',
  ],
  'an import in the cell': [
    '',
    "import { double } from './counter.ts'; const { half } = await import('./pure.ts')",
    'half(double(3))',
  ],
  'an unrelated import below': ["import { next } from './counter.ts'", 'next()', "(await import('./pure.ts')).half(4)"],
  'D3 on both sides': [
    d3,
    'const bins = d3.bin()([1, 2, 9]), days = d3.utcDay.count(0, 1e9)',
    '[d3.max(bins, (b) => b.x1), days]',
  ],
  'a constant promise and formatter': [
    "const p = Promise.resolve(2), format = new Intl.NumberFormat('en'); await p",
    'const t = format.format(await p)',
    '[t, await p, format.format(1e3)]',
  ],
  'a cell that must throw': [
    '',
    '//| error: true\nconst a = 1; function f() { return a }; null.x; const g = () => 1',
    '[a, f(), g]',
  ],
}

const refused = {
  'an array above': [
    'const weights = [0]',
    'weights[0] = 5',
    'weights',
    /`weights` is needed here, but the cached cell changes it/,
  ],
  'a typed array above': ['const w = new Float32Array(3)', 'w[2] = 1', 'w', /`w`.* changes it/],
  'a date above': ['const day = new Date(0)', 'day.setTime(5)', 'day', /`day`.* changes it/],
  'a frozen object': ['const o = {}', 'Object.freeze(o)', 'Object.isFrozen(o)', /`o`.* changes it/],
  'an alias of it': [
    'const row = { n: 1 }, rows = [row]',
    'row.n++',
    'rows',
    /`rows` is needed here and depends on `row`/,
  ],
  'a function over it': [
    'const seen = new Set(), size = () => seen.size',
    'seen.add(1)',
    'size()',
    /`size`.* depends on `seen`/,
  ],
  'a counter': [`${makeCounter}; const tick = makeCounter()`, 'const count = tick()', 'tick()', /`tick`.* changes it/],
  'two closures over one variable': [
    'const [set, get] = ((n) => [(to) => (n = to), () => n])(0)',
    'set(3)',
    'get()',
    /`get`.* depends on `set`/,
  ],
  'a private field': [
    'const c = new (class { #n = 0; up() { return ++this.#n } })()',
    'c.up()',
    'c.up()',
    /`c`.* changes it/,
  ],
  'a bound method': [
    'const o = { n: 0, up() { return ++this.n } }, up = o.up.bind(o)',
    'up()',
    'o.n',
    /`o`.* depends on `up`/,
  ],
  'a weak map': ['const key = {}, w = new WeakMap()', 'w.set(key, 1)', 'w.get(key)', /`w`.* changes it/],
  'a proxy': ['const p = new Proxy({ n: 0 }, {})', 'p.n++', 'p.n', /`p`.* changes it/],
  'a generator': ['const g = (function* () { yield 1; yield 2 })()', 'g.next()', 'g.next()', /`g`.* may change it/],
  "D3's generator": [`${d3}; const lcg = d3.randomLcg(0.5)`, 'lcg()', 'lcg()', /`lcg`.* changes it/],
  "a helper's state": [
    "import { next, peek } from './counter.ts'",
    'next()',
    'peek()',
    /`peek`.* `next` from `.\/counter.ts`/,
  ],
  'a live export': ["import { add, total } from './counter.ts'", 'add(2)', 'total', /`total`.* changes it/],
  'another helper over it': [
    "import { next } from './counter.ts'",
    'next()',
    "(await import('./user.ts')).ticket()",
    /shares code/,
  ],
  'a computed import in the cell': [
    "import { peek } from './counter.ts'",
    "(await import('./counter' + '.ts')).next()",
    'peek()',
    /`peek`/,
  ],
  'a module that draws as it loads': [
    '',
    "Math.random(); await import('./drawn.ts')",
    "(await import('./drawn.ts')).r",
    /drawn.ts/,
  ],
  "Node's require": [
    "const require = (await import('node:module')).createRequire(import.meta.url)",
    "require('lodash').uniqueId()",
    "require('lodash').uniqueId()",
    /`require`.* may change it/,
  ],
  'a property of a typed array above': ['const w = new Float32Array(3)', 'w.rows = 1', 'w', /`w`.* changes it/],
  'a minified private field': [
    'const c = new (class { #_ = 0; up() { return ++this.#_ } })()',
    'c.up()',
    'c.up()',
    /`c`/,
  ],
  'what `eval` changes': ['const list = []', "eval('list.push(1)')", 'list', /`list`.* changes it/],
  'a constructor with other ancestors': [
    '',
    'function A() {}; A.prototype = Object.create({ n: 1 }); const all = [A]',
    'all',
    /`all`.* `A`/,
  ],
  'an added getter': ['', "class A {}; Object.defineProperty(A.prototype, 'n', { get: () => 1 })", 'new A().n', /`A`/],
  'a class whose parent is assigned': ['let Base = Map', 'Base = Set; class A extends Base {}', 'new A()', /`A`/],
  'what a detached arrow function changes': [
    'const m = { hist: [], logger() { return (x) => this.hist.push(x) } }, log = m.logger()',
    'log(1)',
    'm.hist',
    /`m`.* changes it/,
  ],
  'what a promisified function changes': [
    "const got = [], f = (await import('node:util')).promisify((done) => done(null, got.push(1)))",
    'await f()',
    'got',
    /`got`/,
  ],
  'a global': ['', 'globalThis.found = 3', 'found', /`found`.* changes it/],
  'an instance': ['', 'class Model {}; const model = new Model()', 'model', /`model`.* it is an instance of `Model`/],
  'a closure': [makeCounter, 'const fit = { tick: makeCounter() }', 'fit', /`fit.tick` is a function/],
  'a function over an instance': [
    '',
    'const u = new URL("a:b"), show = () => u.href',
    'show()',
    /`show`.* `u` is an instance of `URL`/,
  ],
  'one from above': ['const show = () => u.href', 'const u = new URL("a:b")', 'show()', /`show`.* depends on `u`/],
  'a replaced method': [
    '',
    'class A { f() { return 1 } }; A.prototype.f = () => 2',
    'new A().f()',
    /`A`.* changed after its declaration/,
  ],
}

const refusedOutright = {
  'a built-in': ['', 'Array.prototype.last = function () {}', '1', /changes a built-in/],
  'the state of a patch': [`${makeCounter}; Math.random = makeCounter()`, 'Math.random()', '1', /put on a built-in/],
  "that of the console's": [
    'const seen = []; console.log = (text) => seen.push(text)',
    'console.log(1)',
    '1',
    /put on a built-in/,
  ],
  'a promise from below the clock': [
    'const later = new Promise((done) => setTimeout(done, 50, Date.now()))',
    'await later',
    '1',
    /`later` holds/,
  ],
  'the environment': ['', "process.env.X = '1'", '1', /the environment/],
  'a timer': ['', 'setTimeout(() => {}, 5000)', '1', /still running/],
  'a process': [
    "import { execFileSync } from 'node:child_process'",
    "execFileSync(process.execPath, ['-v'])",
    '1',
    /starts a process/,
  ],
  'too much data': ['', 'const all = new Uint8Array(501e6)', '1', /more than 500 MB/],
}

function withHelpers() {
  const project = new Project(helpers)
  fs.symlinkSync(path.join(repository, 'node_modules'), project.path('node_modules'), 'junction')
  return project
}

const stamp = "record('stamp', Date.now());"

function source([above, slow, below], option) {
  const options = [option, ...slow.split('\n').slice(0, -1)]
  return lesson(cell(above), cell(...options, stamp, slow.split('\n').at(-1)), cell(`console.log(${below})`))
}

const fileOf = (name) => `lessons/${name.replace(/\W+/g, '-')}.md`

function write(project, cases, option, change = (each) => each) {
  for (const [name, each] of Object.entries(cases)) project.write(fileOf(name), source(change(each), option))
  return JSON.parse(project.run(['build', '--json']).stdout)
}

const snapshotOf = (project, name) => project.snapshot(fileOf(name).slice('lessons/'.length, -'.md'.length))
const withoutLastCell = ([above, slow]) => [above, slow, '0']

describe('a skipped cell leaves', () => {
  const [plain, cached] = [withHelpers(), withHelpers()]
  let stamps = new Map()
  let result = {}
  beforeAll(() => {
    expect(write(plain, kept, '').diagnostics).toEqual([])
    expect(write(cached, kept, '//| cache: true', withoutLastCell).diagnostics).toEqual([])
    stamps = new Map(Object.keys(kept).map((name) => [name, snapshotOf(cached, name).values.stamp]))
    result = write(cached, kept, '//| cache: true')
  })

  test.each(Object.keys(kept))('%s', (name) => {
    expect(result.diagnostics).toEqual([])
    expect(snapshotOf(cached, name)).toEqual({ ...snapshotOf(plain, name), values: { stamp: stamps.get(name) } })
  })
})

describe('a later cell may not need', () => {
  let whenRun = []
  let whenSkipped = []
  beforeAll(() => {
    whenRun = write(withHelpers(), { ...refused, ...refusedOutright }, '//| cache: true').diagnostics
    const project = withHelpers()
    expect(write(project, refused, '//| cache: true', withoutLastCell).diagnostics).toEqual([])
    whenSkipped = write(project, refused, '//| cache: true').diagnostics
  })
  const of = (diagnostics, name) => diagnostics.filter(({ place }) => place.file === fileOf(name))

  test.each(Object.entries(refused))('%s', (name, [, , , message]) => {
    const place = expect.objectContaining({ line: 12 })
    expect(of(whenRun, name)).toMatchObject([{ code: 'cached-cell', place, message: expect.stringMatching(message) }])
    expect(of(whenSkipped, name)).toEqual(of(whenRun, name))
  })

  test.each(Object.entries(refusedOutright))('and the cell may not change or leave %s', (name, [, , , message]) => {
    expect(of(whenRun, name)).toMatchObject([{ place: { line: 5 }, message: expect.stringMatching(message) }])
  })
})
