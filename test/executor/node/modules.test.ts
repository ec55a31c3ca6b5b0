import fs from 'node:fs'
import { expect, test } from 'vitest'
import { runScript } from '../../notebook/support.ts'
import { cell, lesson } from '../../support/markdown.ts'
import { Project, repository } from '../../support/project.ts'

test('helpers and packages behave as they would outside a bundle', () => {
  const project = new Project({
    'lessons/c/a.md': lesson(
      cell(
        "import { bump, count, Box, beside, later, late } from '../_lib/helper.ts'",
        "import old, { own } from 'old'",
        "import facts from './facts.json' with { type: 'json' }",
        "import { rng as imported } from 'showwork'",
      ),
      cell(
        "bump(); record('live', count); record('printed', new Box().constructor.name); record('beside', beside); record('late', late)",
        "record('computed', (await later('other')).name + (await import(`../_lib/${'other'}.ts`)).name)",
        "record('old', old.sloppy + own + old.lazy('part')); record('facts', facts.n); record('kit', imported === rng)",
        "record('meta', import.meta.url.endsWith('/c/a.md'))",
      ),
    ),
    'lessons/c/facts.json': '\ufeff{"n": 21}',
    'lessons/_lib/helper.ts': [
      "import { readFileSync } from 'node:fs'",
      "import { record } from 'showwork'",
      'export let count = 0',
      "export const bump = () => record('from_helper', ++count)",
      'export class Box { static self = () => Box }',
      "export const beside = readFileSync(new URL('note.txt', import.meta.url), 'utf8')",
      'export const later = (name: string) => import(`./${name}.ts`)',
      'export const late = await Promise.resolve(5)',
    ].join('\n'),
    'lessons/_lib/note.txt': 'noted',
    'lessons/_lib/other.ts': "export const name = 'o'",
    'node_modules/old/package.json': '{"name": "old"}',
    'node_modules/old/index.js':
      "implicit = 's'; exports.sloppy = implicit; exports.own = require('fs').readFileSync(__dirname + '/own.txt', 'utf8'); exports.lazy = (name) => require('./' + name)",
    'node_modules/old/own.txt': 'o',
    'node_modules/old/part.js': "module.exports = 'p'",
  }).build()
  expect(project.values('c/a')).toEqual({
    ...{ from_helper: '1', live: '1', printed: 'Box', beside: 'noted', late: '5', computed: 'oo' },
    ...{ old: 'sop', facts: '21', kit: 'true', meta: 'true' },
  })
})

test("importing Plot as its own examples do gives the kit's, with its types, in a build and in an export", () => {
  const draw = "figure('line', Plot.plot({ marks: [Plot.lineY([1, 3, 2])] }), { alt: 'Up and down' })"
  const project = new Project({
    'lessons/a.md': cell("import * as Plot from '@observablehq/plot'", draw),
    'lessons/b.md': cell("import { chart } from './chart.ts'", "figure('line', chart(), { alt: 'Up and down' })"),
    'lessons/c.md': cell(draw),
    'lessons/chart.ts': [
      "import { lineY, plot, type PlotOptions } from '@observablehq/plot'",
      'const options: PlotOptions = { marks: [lineY([1, 3, 2])] }',
      'export const chart = () => plot(options)',
    ].join('\n'),
    'showwork.config.ts': 'export default { interactive: true }',
  }).build()
  for (const id of ['a', 'b'])
    expect(project.read(`snapshots/${id}.line.svg`)).toBe(project.read('snapshots/c.line.svg'))
  project.succeeds(['check'])
  expect(runScript(project, 'lessons/b.md').elsewhere.read('b.line.svg')).toContain('aria-label="line"')
})

test('the console and the standard streams print into the cell', () => {
  const code = [
    "console.group('g'); console.warn('%d', 1, new Map([[1, 2]]).keys()); console.groupEnd()",
    "process.stdout.write('a'); console.count()",
    'console.table([{ n: 1 }])',
  ]
  expect(new Project(lesson(cell(...code))).build().snapshot().outputs).toMatchInlineSnapshot(`
    [
      {
        "text": "g
      1 [Map Iterator] { 1 }
    adefault: 1
    ",
      },
      {
        "table": [
          [
            "(index)",
            "n",
          ],
          [
            "0",
            "1",
          ],
        ],
      },
    ]
  `)
})

test('a repeated import stays live, and compiled CommonJS has a default export', () => {
  const importing = "import { bump, count } from './_count.ts'; bump()"
  const project = new Project({
    'lessons/a.md': lesson(
      cell(importing),
      cell(importing, "import built from './_built.cjs'", "record('v', count + built.n)"),
    ),
    'lessons/_count.ts': 'export let count = 0; export const bump = () => void count++',
    'lessons/_built.cjs': "Object.defineProperty(exports, '__esModule', { value: true }); exports.n = 10",
  })
  expect(project.build().values()).toEqual({ v: '12' })
})

test("the project's folder stays out of results, however a URL spells it", () => {
  const project = new Project({ 'é 100%/lessons/a.md': lesson(cell("record('v', import.meta.url)")) })
  project.root = project.path('é 100%')
  expect(project.build().values()).toEqual({ v: 'lessons/a.md' })
})

test('an error keeps its place after a cell has added to every object', () => {
  const project = new Project(lesson(cell('Object.prototype.extra = 1', 'null.x')))
  expect(project.fails()).toContain('lessons/a.md:3:6: error: TypeError')
})

test('imports that cannot work are blamed on their own line', () => {
  const project = new Project({
    'lessons/address.md': lesson(cell("import a from 'https://example.invalid/a.js'")),
    'lessons/typo.md': lesson(cell("import './_typo.ts'")),
    'lessons/_typo.ts': "import { jion } from 'node:path'; jion('a')",
    'lessons/kit.md': lesson(cell("import './_seeded.ts'")),
    'lessons/_seeded.ts': 'rng(1)',
    'lessons/spelling.md': lesson(cell("import './_SEEDED.ts'")),
  })
  const said = project.fails()
  expect(said).toContain('lessons/address.md:2:1: error: `https://example.invalid/a.js` cannot be found.')
  expect(said).toContain("A helper file must import it: `import { rng } from 'showwork'`.")
  expect(said).toContain('lessons/spelling.md:2:1')
  expect(said).toContain('TypeError: jion is not a function')
  expect(said).not.toMatch(/dist\/|<imports>/)
})

const sharing = {
  'lessons/_config.ts': 'export const config = { rate: 1 }',
  'lessons/_lib/double.ts': "import { config } from '../_config.ts'\nexport const run = () => 2 * config.rate",
  'lessons/_lib/triple.ts': "import { config } from '../_config.ts'\nexport const run = () => 3 * config.rate",
  'lessons/_lib/load.ts': "export const load = (name: string) => import('./' + name + '.ts')",
}
const setRate = ["import { config } from './_config.ts'", 'config.rate = 5']

test('a module that is imported by a computed name shares its imports with the lesson', () => {
  const project = new Project({
    ...sharing,
    'lessons/a.md': lesson(
      cell(...setRate, "import { load } from './_lib/load.ts'", "console.log('once')"),
      cell(
        "record('double', (await import('./_lib/' + 'double.ts')).run())",
        "record('triple', (await load('triple')).run())",
      ),
    ),
  }).build()
  expect(project.snapshot()).toEqual({ values: { double: '10', triple: '15' }, outputs: [{ text: 'once\n' }] })
})

test('a lesson that has written a file is not started again for a computed import', () => {
  const write = ["import fs from 'node:fs'", "fs.appendFileSync('log.txt', 'x')"]
  const project = new Project({
    ...sharing,
    'lessons/a.md': cell(...setRate, ...write, "await import('./_lib/' + 'double.ts')"),
  })
  expect(project.fails()).toContain('loaded lessons/_config.ts a second time')
  expect(project.read('lessons/log.txt')).toBe('x')
})

test('a package that only asks Node about types costs no lesson its cache, and one that reads the clock is named', () => {
  const project = new Project({
    'lessons/a.md': cell("import groupBy from 'lodash/groupBy'", "record('sum', groupBy([1, 1, 1], String)[1].length)"),
    'lessons/b.md': cell("import started from 'stopwatch'"),
    'lessons/c.md': cell("import _ from 'lodash'", "record('sum', _.curry((a, b) => _.sum([a, b]))(1)(2))"),
    'lessons/d.md': cell("void process.binding('constants')"),
    'node_modules/stopwatch/index.js': 'module.exports = Date.now()',
  })
  fs.symlinkSync(`${repository}/node_modules/lodash`, project.path('node_modules/lodash'))
  const { stdout } = project.build().succeeds(['build', '--jobs', '1'])
  expect([project.values('a'), project.values('c')]).toEqual([{ sum: '3' }, { sum: '3' }])
  expect(stdout).toMatch(/b\.md.*it reads the clock while importing stopwatch/)
  expect(stdout).toMatch(/c\.md.*it reads the clock while importing lodash/)
  expect(stdout).toMatch(/d\.md.*it calls process\.binding/)
  expect(stdout).toContain('3 ran, 1 reused')
  expect(stdout).not.toMatch(/Retired.*c\.md/)
})

test('`console.dir` and `console.table` heed their options, and the kit reads a file URL', () => {
  const project = new Project({
    'lessons/a.md': cell(
      "console.dir({ a: { b: { c: { d: await readText(new URL('a b.txt', import.meta.url)) } } } }, { depth: null, breakLength: 99, compact: 9 })",
      "console.table([{ name: 'x', secret: 2 }], ['name'])",
    ),
    'lessons/a b.txt': 'deep',
  }).build()
  expect(project.read('snapshots/a.yaml')).toContain("{ a: { b: { c: { d: 'deep' } } } }")
  expect(project.read('snapshots/a.yaml')).not.toContain('secret')
})

test('many computed imports cost one more run, and each means what it does from its own file', () => {
  const models = Array.from({ length: 30 }, (_, n) => [`lessons/_lib/m${n}.ts`, sharing['lessons/_lib/double.ts']])
  const project = new Project({
    ...sharing,
    ...Object.fromEntries(models),
    'lessons/_lib/any.ts': 'export const load = (name: string) => import(name)',
    'lessons/_lib/node_modules/dep/index.js': "exports.place = 'inner'",
    'node_modules/dep/index.js': "exports.place = 'outer'",
    'lessons/a.md': cell(
      ...setRate,
      "import { load } from './_lib/any.ts'",
      'let sum = 0',
      "for (let n = 0; n < 30; n++) sum += (await load('./m' + n)).run()",
      "record('sum', sum); record('place', (await load('dep')).place)",
    ),
  }).build()
  expect(project.values()).toEqual({ sum: '300', place: 'inner' })
})

test('importing without end is held to the time limit', () => {
  const endless = cell(...setRate, "for (let n = 0; ; n++) await import('./_lib/double.ts?' + n)")
  expect(new Project({ ...sharing, 'lessons/a.md': `---\ntimeout: 1\n---\n${endless}` }).fails()).toContain('timeout')
})

test('a package that was looked for, and a folder behind a link, are inputs', () => {
  const project = new Project({
    'lessons/a.md': cell(
      "try { import.meta.resolve('extra'); record('found', true) } catch { record('found', false) }",
    ),
    'lessons/b.md': cell("import fs from 'node:fs'", "record('n', fs.readdirSync('_d', { recursive: true }).length)"),
    'lessons/_d/one': '',
    'lessons/_e/two': '',
  })
  fs.symlinkSync('../_e', project.path('lessons/_d/link'))
  project.build()
  project.write('node_modules/extra/index.js', '')
  project.write('lessons/_e/three', '')
  const listed = fs.readdirSync(project.path('lessons/_d'), { recursive: true })
  expect([project.build().values('a'), project.values('b')]).toEqual([{ found: 'true' }, { n: `${listed.length}` }])
})

test('a small buffer holds nothing but its own bytes', () => {
  const project = new Project(cell("record('bytes', String(new Uint8Array(Buffer.from('abc').buffer)))"))
  expect(project.build().values()).toEqual({ bytes: '97,98,99' })
})

test('an ES module is strict and CommonJS is not, whatever else the lesson imports', () => {
  const helper = `
    const isStrict = function () { return this === undefined }
    export const atTop = isStrict()
    export function declared(_ = 0) { return this === undefined }
    export default async function* () { yield this === undefined }
    export function replaced() { replaced = () => 2; return 1 }`
  const probe = cell(
    "import generate, { atTop, declared, replaced } from './_helper.js'",
    "import './_plain.js'; record('plain', globalThis.isPlainStrict); record('source', String(declared).slice(0, 17))",
    "record('strict', [atTop, declared.call(), (await generate().next()).value].join())",
    "record('rest', [declared.name, replaced(), (await import('./_helper.js')).replaced()].join())",
  )
  const project = new Project({
    'lessons/alone.md': lesson(probe),
    'lessons/mixed.md': lesson(cell("import old from './_old.cjs'", "record('old', old)"), probe),
    'lessons/_helper.js': helper,
    'lessons/_plain.js': 'globalThis.isPlainStrict = (function () { return this === undefined })()',
    'lessons/_old.cjs': 'module.exports = (function () { return this !== undefined })()',
  }).build()
  expect(project.values('alone')).toEqual({
    plain: 'true',
    source: 'function declared',
    strict: 'true,true,true',
    rest: 'declared,1,2',
  })
  expect(project.values('mixed')).toEqual({ old: 'true', ...project.values('alone') })
})
