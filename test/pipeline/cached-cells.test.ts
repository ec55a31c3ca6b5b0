// When a cached cell runs. Its recorded time shows whether it did.
import { once } from 'node:events'
import fs from 'node:fs'
import { expect, test } from 'vitest'
import { patient, serve } from '../support/dev.ts'
import { openGate } from '../support/gate.ts'
import { cell, fence, frontMatter, lesson } from '../support/markdown.ts'
import { Project } from '../support/project.ts'

const cached = (...lines) => cell('//| cache: true', "record('stamp', Date.now())", ...lines)
const last = cell("record('last', 1)")

/** Does `change`, and an edit of the last cell so that the lesson must run. Tells whether the cached cell ran too. */
function runsAfter(project, change = () => {}, key = 'stamp') {
  const before = project.values()[key]
  change()
  project.write('lessons/a.md', project.read('lessons/a.md').replace(/'last', /, '$&1 + '))
  return project.build().values()[key] !== before
}

const storedFiles = (project) => Object.keys(project.files('.showwork/cells')).filter((name) => name.endsWith('.bin'))

test('it runs again for what it and the cells above read or import, and for nothing below', () => {
  const project = new Project({
    'lessons/a.md': lesson(
      cell("import { a } from './above.ts'", "const b = await readText('above.txt')"),
      cached("import { c } from './own.ts'", "const d = a + b + c + (await readText('own.txt'))"),
      cell("import { e } from './below.ts'", "record('all', d + e + (await readText('below.txt')))"),
      last,
    ),
    'lessons/above.ts': 'export const a = 1',
    'lessons/own.ts': "export { c } from './deep.ts'",
    'lessons/deep.ts': 'export const c = 1',
    'lessons/below.ts': 'export const e = 1',
    ...Object.fromEntries(['above', 'own', 'below'].map((name) => [`lessons/${name}.txt`, '1'])),
  }).build()
  const edit = (file) => () => project.replace(`lessons/${file}`, '1', '2')
  expect(['below.ts', 'below.txt'].map((file) => runsAfter(project, edit(file)))).toEqual([false, false])
  expect(['above.ts', 'above.txt', 'deep.ts'].map((file) => runsAfter(project, edit(file)))).toEqual([true, true, true])

  // What a skipped cell read is still an input of its lesson.
  expect(runsAfter(project)).toBe(false)
  edit('own.txt')()
  expect(project.build().values().all).toBe('222222')
  expect(storedFiles(project)).toHaveLength(1)
})

test('it is kept although it reads the clock and a later cell fails, and serves another checkout', () => {
  const project = new Project(lesson(cached('console.log(Date.now())'), cell('throw new Error("not yet")'), last))
  project.fails()
  const copy = new Project()
  fs.cpSync(project.root, copy.root, { recursive: true })
  copy.replace('lessons/a.md', 'throw new', 'void new')
  const builtAt = Date.now()
  expect(copy.succeeds(['build']).stdout).toMatch(/Ran lessons\/a.md in .* \(1 cached cell skipped\): not cached/)
  expect(Number(copy.values().stamp)).toBeLessThan(builtAt)
  expect(copy.succeeds(['build']).stdout).toContain('0 ran, 1 reused')
})

test("one that holds the project's path runs again elsewhere", () => {
  const project = new Project(lesson(cached('const here = import.meta.url'), last))
  fs.renameSync(project.root, `${project.root} a`)
  project.root += ' a'
  project.build()
  expect(runsAfter(project)).toBe(false)
  const copy = new Project()
  fs.cpSync(project.root, copy.root, { recursive: true })
  expect(runsAfter(copy)).toBe(true)
})

test('each of several is skipped until it or one above it runs', () => {
  const second = cell('//| cache: true', "record('second', Date.now())", 'const b = a * 3')
  const project = new Project(lesson(cached('const a = 2'), second, cell("record('b', b)"), last)).build()
  const { stamp } = project.values()
  expect(runsAfter(project, () => project.replace('lessons/a.md', 'a * 3', 'a * 5'), 'second')).toBe(true)
  expect(project.values()).toMatchObject({ stamp, b: '10' })
  expect(runsAfter(project, undefined, 'second')).toBe(false)
  expect(runsAfter(project, () => project.replace('lessons/a.md', 'a = 2', 'a = 3'), 'second')).toBe(true)
  expect(storedFiles(project)).toHaveLength(2)
})

test('what a cell above gets from a process decides whether it runs', () => {
  const project = new Project({
    'lessons/a.md': lesson(
      cell(
        "import { execFileSync } from 'node:child_process'",
        `const text = String(execFileSync(process.execPath, ['-p', 'fs.readFileSync("../n.txt", "utf8")']))`,
        'const unused = Date.now()',
      ),
      cached("record('n', Number(text))"),
      last,
    ),
    'n.txt': '1',
  }).build()
  expect(runsAfter(project)).toBe(false)
  expect(runsAfter(project, () => project.write('n.txt', '2'))).toBe(true)
  expect(project.values().n).toBe('2')
})

test.each([
  ['draws', 'for (let at = 0; at < n; at++) Math.random()', 'Math.random()'],
  ['pattern', "const pattern = new RegExp('a' + n)", 'pattern.source'],
  ['view', 'const view = Uint8Array.of(1, 2, 3).subarray(n)', 'view[0]'],
  ['environment', 'process.env.N = String(n)', 'process.env.N'],
  ['patch', 'Math.n = n', 'Math.n'],
])('so does the %s that such a cell leaves', (_, above, use) => {
  const read = `Number(execFileSync(process.execPath, ['-p', 'fs.readFileSync("../n.txt", "utf8")']))`
  const project = new Project({
    'lessons/a.md': lesson(
      cell("import { execFileSync } from 'node:child_process'", `const n = ${read}`, above),
      cached(`record('got', ${use})`),
    ),
    'n.txt': '1',
  }).build()
  const { got, stamp } = project.values()
  expect(project.build().values().stamp).toBe(stamp)
  project.write('n.txt', '2')
  expect(project.build().values().got).not.toBe(got)
})

test('it is kept although it uses the network and reads a stream', async () => {
  const gate = await openGate()
  const lines =
    "for await (const line of createInterface({ input: createReadStream('rows.txt') })) record('line', line)"
  const imports = ["import { createReadStream } from 'node:fs'", "import { createInterface } from 'node:readline'"]
  const project = new Project({
    'lessons/a.md': lesson(cached(...imports, gate.stop('data'), lines), last),
    'lessons/rows.txt': 'one\n',
  })
  const [[status]] = await Promise.all([once(project.start(['build']), 'exit'), gate.during('data', () => {})])
  expect(status).toBe(0)
  expect(runsAfter(project)).toBe(false)
})

test('a file that it writes is there for the cells below', () => {
  const project = new Project(
    lesson(
      cell("import fs from 'node:fs'"),
      cached("fs.writeFileSync('../made.txt', 'made')"),
      cell("record('text', fs.readFileSync('../made.txt', 'utf8'))"),
      last,
    ),
  ).build()
  expect(runsAfter(project)).toBe(false)
  project.remove('made.txt')
  expect(project.build().values().text).toBe('made')
})

test('a file that a cell above writes for it is read again when it differs', () => {
  const project = new Project(
    lesson(
      cell("import fs from 'node:fs'", "fs.writeFileSync('../now.txt', String(Date.now()))"),
      cached("const text = fs.readFileSync('../now.txt', 'utf8')"),
      cell("claim('It is fresh', text === fs.readFileSync('../now.txt', 'utf8'))"),
      last,
    ),
  ).build()
  expect(runsAfter(project)).toBe(true)
})

test('looking through a table from above does not count against the memory limit', () => {
  const rows = cell('const rows = Array.from({ length: 400_000 }, (_, x) => ({ x }))')
  const project = new Project(lesson(frontMatter('memory: 100'), rows, cached("record('n', rows.length)"), last))
  expect(project.build().values().n).toBe('400000')
})

test('a package that no later cell could use is not loaded for it, and its globals are not to be had', () => {
  const project = new Project({
    'node_modules/engine/index.js': 'globalThis.engine = {}; let steps = 0; export const train = () => ++steps',
    'lessons/a.md': lesson(
      cached("import { train } from 'engine'", 'const steps = train()'),
      // Only code that is made at run time can tell.
      cell("record('steps', steps)", "record('loaded', (0, Function)('return typeof engine')())"),
      last,
    ),
  }).build()
  expect(runsAfter(project)).toBe(false)
  expect(project.values()).toMatchObject({ steps: '1', loaded: 'undefined' })
  project.replace('lessons/a.md', "'steps', steps", "'steps', typeof engine")
  expect(project.fails()).toContain('`engine` is needed here')
})

test('damaged variables are computed again', () => {
  const project = new Project(
    lesson(cached('const xs = new Float64Array(9).fill(2)'), cell("record('x', xs[8])"), last),
  ).build()
  const file = project.path(`.showwork/cells/${storedFiles(project)[0]}`)
  const damage = () => fs.writeFileSync(file, fs.readFileSync(file).fill(0, fs.statSync(file).size - 8))
  expect(runsAfter(project, damage)).toBe(true)
  expect(project.values().x).toBe('2')
  expect(runsAfter(project)).toBe(false)
})

test('its variables go with the option, and with the lesson', () => {
  const project = new Project({
    'lessons/a.md': lesson(cached(), last),
    'lessons/b.md': lesson(cached(), last),
  }).build()
  expect(storedFiles(project)).toHaveLength(2)
  project.replace('lessons/a.md', '//| cache: true\n', '')
  project.remove('lessons/b.md')
  expect(storedFiles(project.build())).toEqual([])
})

test('check runs it afresh and names it, and --no-cache renews it', () => {
  const project = new Project(
    lesson(cell('1'), cell('//| cache: true', 'const now = Date.now()'), cell("record('stamp', now)"), last),
  ).build()
  const printed = project.fails(['check'])
  expect(printed).toMatch(/lessons\/a.md:5\b.*cached cell|cached cell.*lessons\/a.md:5\b/s)
  expect(printed).toContain('showwork build --no-cache')
  expect(runsAfter(project)).toBe(false)
  const { stamp } = project.values()
  expect(project.build('--no-cache').values().stamp).not.toBe(stamp)
  expect(runsAfter(project)).toBe(false)
})

test('check and --no-cache treat one that cannot be cached as an ordinary cell', () => {
  const project = new Project(
    lesson(cell('const w = [0]'), cell('//| cache: true', 'w[0] = 5'), cell("record('w', w[0])")),
  )
  expect(project.fails()).toMatch(/`w` is needed here.*the cached cell.*lessons\/a.md:5/s)
  expect(project.build('--no-cache').values()).toEqual({ w: '5' })
  project.succeeds(['check'])
})

test('its false claims, figures and keys come back too', () => {
  const figure = "figure('dots', { marks: [Plot.dotX([1])] }, { alt: 'Dots' })"
  const project = new Project(lesson(cached("claim('Never', 1 > 2)", figure), last))
  const first = project.fails()
  project.replace('lessons/a.md', "'last', 1", "'last', 2")
  expect(project.fails()).toBe(first)
  project.replace('lessons/a.md', '1 > 2', '1 < 2')
  project.build().replace('lessons/a.md', "record('last', 2)", figure)
  expect(project.fails()).toContain('already has a figure named `dots`')
  project.write('lessons/a.md', lesson(cached("claim('Never', 1 < 2)", figure), cell("record('stamp', 0)")))
  expect(project.fails()).toContain('`stamp`')
})

test('an error in one of its functions has its line, though the cell was skipped', () => {
  const project = new Project(
    lesson(cached('const n = 1,', '  fail = (row: { x: number[] }) => row.x.length'), last),
  ).build()
  project.replace('lessons/a.md', "record('last', 1)", 'fail({})')
  expect(project.fails()).toContain('lessons/a.md:5:42')
})

test('exercises below it skip it too', () => {
  const attempts = [fence('ts starter', 'const m = 0'), fence('ts solution', 'const m = at')]
  const exercise = [':::exercise', ...attempts, fence('ts check', "claim('It is the same', m > 0)"), ':::'].join('\n')
  const slow = cell('//| cache: true', "const at = record('stamp', Date.now())")
  const project = new Project(lesson(frontMatter('interactive: true'), slow, exercise)).build()
  project.replace('lessons/a.md', 'm > 0', `m === ${project.values().stamp}`)
  project.succeeds(['build'])
})

test('it follows what it imports from a lesson, and what it exports is there when it is skipped', () => {
  const project = new Project({
    'lessons/_source.md': lesson(
      cell('export const rate = 2', 'export const other = 1, unused = [], predict = () => 1'),
    ),
    'lessons/a.md': lesson(
      cached("import { rate } from './_source.md'", 'export const fit = { w: rate }', 'export default rate * 10'),
      cell("import { other } from './_source.md'", 'fit.w += other'),
      last,
    ),
    'lessons/b.md': lesson(cell("import ten, { fit } from './a.md'", "record('got', [fit.w, ten].join())")),
  }).build()
  expect(runsAfter(project, () => project.replace('lessons/_source.md', '= 1', '= 5'))).toBe(false)
  expect(project.values('b').got).toBe('7,20')
  expect(runsAfter(project, () => project.replace('lessons/_source.md', '= 2', '= 3'))).toBe(true)
  expect(project.values('b').got).toBe('8,30')
})

test('the summary suggests the option for a slow cell that is not the last', () => {
  const wait = cell('await new Promise((done) => setTimeout(done, 2300))')
  const project = new Project({ 'lessons/a.md': lesson(cell('1'), wait, last), 'lessons/b.md': lesson(wait) })
  const { stdout } = project.succeeds(['build'])
  expect(stdout).toMatch(/The cell at lessons\/a.md:5 took .* `\/\/\| cache: true`/)
  expect(stdout).not.toContain('The cell at lessons/b.md')
})

test('in dev, saves below it while it runs do not start it again, but one above does', async () => {
  const gate = await openGate()
  const log = "fs.appendFileSync('../runs.log', n + ' ')"
  const waits = `if (n === 2) ${gate.stop('two')}; else if (n === 3) ${gate.stop('three')}`
  const project = new Project(
    lesson(
      'Got {{got}}.',
      cell("import fs from 'node:fs'", 'const n = 2'),
      cached(log, waits),
      cell("record('got', n + 10)"),
    ),
  )
  const server = await serve(project)
  await gate.during('two', async () => {
    project.replace('lessons/a.md', 'n + 10', 'n +* 10')
    await expect.poll(server.said, patient).toContain('Syntax error')
    project.replace('lessons/a.md', 'n +* 10)', 'n + 20) // mended')
    await server.shows('/a.html', 'mended')
  })
  await server.shows('/a.html', '>22<')
  expect(project.read('runs.log')).toBe('2 ')

  project.replace('lessons/a.md', 'const n = 2', 'const n = 3')
  await expect.poll(() => project.read('runs.log'), patient).toBe('2 3 ')
  project.replace('lessons/a.md', 'const n = 3', 'const n = 4')
  await server.shows('/a.html', '>24<')
})
