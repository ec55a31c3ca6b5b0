import { expect, test } from 'vitest'
import { cell, lesson } from '../../support/markdown.ts'
import { Project } from '../../support/project.ts'

const imports =
  "import fs from 'node:fs'; import util from 'node:util'; import events from 'node:events'; import path from 'node:path'"
const wait = 'await new Promise((done) => setTimeout(done, 40))'
const chart = 'Plot.plot({ marks: [Plot.dot([[1, 2]], { clip: true })] })'

/** What a lesson sees, and a change that must not reach the next one. */
const traces = {
  global: ['globalThis.leak', 'globalThis.leak = 1'],
  symbol: ["globalThis[Symbol.for('leak')]", "globalThis[Symbol.for('leak')] = 1"],
  method: ['[2, 1].toSorted()', 'Array.prototype.toSorted = () => []'],
  accessor: [
    "Object.getOwnPropertyDescriptor(Map.prototype, 'size').get.leak",
    "Reflect.set(Object.getOwnPropertyDescriptor(Map.prototype, 'size').get, 'leak', 1)",
  ],
  frozen: ['Object.isFrozen(Math)', 'Object.freeze(Math)'],
  typed: ['new Int8Array().leak', 'Object.getPrototypeOf(Int8Array.prototype).leak = 1'],
  iterator: ['[].values().leak', 'Object.getPrototypeOf([].values()).leak = 1'],
  helper: ['[].values().drop?.(0).leak', 'Object.getPrototypeOf([].values().drop?.(0) ?? []).leak = 1'],
  wrapped: [
    'globalThis.Iterator?.from({ next() {} }).leak',
    'Object.getPrototypeOf(globalThis.Iterator?.from({ next() {} }) ?? []).leak = 1',
  ],
  undici: ['Headers.prototype.leak', 'Headers.prototype.leak = 1'],
  segments: [
    "new Intl.Segmenter().segment('').leak",
    "Object.getPrototypeOf(new Intl.Segmenter().segment('')).leak = 1",
  ],
  query: ['new URLSearchParams().keys().leak', 'Object.getPrototypeOf(new URLSearchParams().keys()).leak = 1'],
  handle: ["(await fs.promises.open('0.md')).leak", "Object.getPrototypeOf(await fs.promises.open('0.md')).leak = 1"],
  output: ['process.stdout.leak', 'Object.getPrototypeOf(process.stdout).leak = 1'],
  printed: ['util.inspect(setTimeout(() => {}))', 'setTimeout(() => {})'],
  json: ['JSON.stringify([1])', 'Array.prototype.toJSON = () => 0'],
  lazy: ['TextEncoder.prototype.leak', 'TextEncoder.prototype.leak = 1'],
  replaced: ['typeof atob', 'globalThis.atob = 1'],
  random: ['Math.random()', 'Math.random = () => 1'],
  match: ['RegExp.$1', "/(secret)/.test('secret')"],
  module: ['typeof path.join', 'path.join = 1'],
  setting: ['util.inspect({ a: { b: { c: {} } } })', 'util.inspect.defaultOptions.depth = 0'],
  getter: ['events.defaultMaxListeners', 'events.setMaxListeners(3)'],
  env: ['process.env.LEAK', "process.env.LEAK = '1'"],
  zone: ['new Date(0).getHours()', "process.env.TZ = 'Asia/Tokyo'"],
  folder: ["fs.existsSync('0.md')", "process.chdir('..')"],
  binding: ["process.binding('util').isDate.leak", "process.binding('util').isDate.leak = 1"],
  process: ['process.leak', 'process.leak = 1'],
  listener: ["process.listenerCount('leak')", "process.on('leak', () => {})"],
  console: ['console.leak', 'console.leak = 1; console.group()'],
  kit: ['[rng.leak, rng(1).leak, readCsv.leak]', 'rng.leak = readCsv.leak = Object.getPrototypeOf(rng(1)).leak = 1'],
  mistake: [
    '(() => { try { record(1) } catch (e) { return e.leak } })()',
    'try { record(1) } catch (e) { Object.getPrototypeOf(e).leak = 1 }',
  ],
  plot: ['Plot.dot([]).leak', 'Plot.Mark.prototype.leak = 1'],
  element: [`${chart}.leak`, `Object.getPrototypeOf(${chart}).leak = 1`],
  counter: [`${chart}.outerHTML`, chart],
  timer: [`${wait}, globalThis.leak`, 'setTimeout(() => { globalThis.leak = 1 }, 10).unref()'],
  refreshed: [
    `${wait}, globalThis.leak`,
    `let n = 0; const t = setTimeout(() => { globalThis.leak = n++ || undefined }, 20); ${wait}; delete globalThis.leak; t.refresh().unref()`,
  ],
  signal: [`${wait}, globalThis.leak`, 'AbortSignal.timeout(10).onabort = () => { globalThis.leak = 1 }'],
  controller: [
    `${wait}, globalThis.leak`,
    'new AbortController().signal.constructor.timeout(10).onabort = () => { globalThis.leak = 1 }',
  ],
  file: [`${wait}, globalThis.leak`, "void fs.promises.readFile('0.md').then(() => { globalThis.leak = 1 })"],
}

test('nothing that one lesson changes reaches the next', { timeout: 240_000 }, () => {
  const entries = Object.entries(traces)
  const source = ([see, change]) =>
    lesson(cell(imports, `record('seen', util.inspect((${see})))`), cell('// hide', `${change}; void 0`))
  const files = entries.flatMap(([name, trace]) => [1, 2].map((copy) => [`lessons/${name}${copy}.md`, source(trace)]))
  const project = new Project({ 'lessons/0.md': '# Zero\n', ...Object.fromEntries(files) }).build('--jobs', '1')
  const seen = (copy) => Object.fromEntries(entries.map(([name]) => [name, project.values(`${name}${copy}`).seen]))
  expect(seen(2)).toEqual(seen(1))
})

test('ordinary lessons share a process', () => {
  const ordinary = [
    "figure('f', { color: { legend: true }, marks: [Plot.dot([[1, 2]], { fill: ['a'] })] }, { alt: 'x' })",
    `${imports}; fs.readFileSync('_h.ts'); await fs.promises.readdir('.')`,
    `import './_h.ts'; ${wait}; setInterval(() => {}, 5); await readText('_h.ts')`,
    "console.log(new TextEncoder().encode(atob('YQ==')), new URL('http://a/'), new Date(0).toLocaleString(), Math.random())",
    "namespace N { export const n = structuredClone(1) }; table([{ n: rng(1).gauss(0, 1) }]); Buffer.from('a')",
    "import assert from 'node:assert'; assert.deepEqual([1], [1]); await (await import('node:fs/promises')).readFile('_h.ts')",
    '',
  ]
  const files = ordinary.map((code, index) => [
    `lessons/l${index}.md`,
    lesson(cell(code, "record('pid', process.pid)")),
  ])
  const project = new Project({ ...Object.fromEntries(files), 'lessons/_h.ts': 'export {}' }).build('--jobs', '1')
  const pids = ordinary.map((_, index) => project.values(`l${index}`).pid)
  expect(pids).toEqual(pids.map(() => pids[0]))
})

test('the result and the summary say why a runner was retired', () => {
  const traces = {
    a: ['globalThis.leak = 1', "changes a global, a prototype or one of Node's modules"],
    b: ["import 'node:zlib'", 'imports node:zlib'],
    c: ["import 'node:zlib'", 'imports node:zlib'],
    d: ['void new AbortController()', 'uses AbortController'],
    e: ['Plot.Mark.prototype.leak = 1', 'changes Plot'],
    f: [`${imports}; void (await fs.promises.open('f.md'))`, 'leaves a file open'],
    g: ['void new FinalizationRegistry(() => {})', 'uses FinalizationRegistry'],
  }
  const byFile = (pick) =>
    Object.fromEntries(Object.entries(traces).map(([name, each]) => [`lessons/${name}.md`, pick(each)]))
  const project = new Project({ ...byFile(([code]) => lesson(cell(code))), 'lessons/z.md': lesson(cell('1')) })
  const { retired } = JSON.parse(project.succeeds(['build', '--json', '--jobs', '1']).stdout)
  expect(retired).toEqual(byFile(([, reason]) => reason))
  expect(project.succeeds(['build', '--no-cache', '--jobs', '1']).stdout).toContain(
    'Retired a runner process after lessons/b.md and 1 more: each imports node:zlib',
  )
})

test('lessons that use one scratch file at the same time each read their own', () => {
  const scratch = (own, other) =>
    lesson(
      cell(
        imports,
        `fs.writeFileSync('scratch', '${own}'); fs.writeFileSync('${own}-wrote', '')`,
        `while (!fs.existsSync('${other}-wrote')) ${wait}`,
        "record('read', fs.readFileSync('scratch', 'utf8'))",
      ),
    )
  const project = new Project({ 'lessons/a.md': scratch('a', 'b'), 'lessons/b.md': scratch('b', 'a') }).build(
    '--jobs',
    '2',
  )
  expect([project.values('a'), project.values('b')]).toEqual([{ read: 'a' }, { read: 'b' }])
})

test('slow lessons run side by side', () => {
  const meet = (own, other) =>
    lesson(
      cell(
        imports,
        `fs.writeFileSync('${own}', '')`,
        `while (!fs.existsSync('${other}')) ${wait}`,
        "record('met', true)",
      ),
    )
  const project = new Project({ 'lessons/a.md': meet('a', 'b'), 'lessons/b.md': meet('b', 'a') }).build('--jobs', '2')
  expect([project.values('a'), project.values('b')]).toEqual([{ met: 'true' }, { met: 'true' }])
})
