import { spawnSync } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import { load } from 'js-yaml'
import { describe, expect, test } from 'vitest'
import { Project, repository } from '../support/project.ts'
import { demanding, fence, paragraphs, runScript, valueLines } from './support.ts'

const toScript = (out) => ['export', 'lessons/a.md', '--to', 'script', '--out', out]

test('a script has the values of the build, with helpers, packages and data, in any zone and locale', () => {
  const project = new Project(demanding).build()
  const { stdout, script, elsewhere } = runScript(project, 'lessons/course/a.md')
  expect(stdout.split('\n')).toEqual(expect.arrayContaining(valueLines(project.values('course/a'))))
  expect(stdout).toContain('TypeError: Assignment to constant variable.')
  expect(stdout).toContain('Rows\nname     n\na     1000\n')
  expect(fs.readdirSync(elsewhere.root).sort()).toEqual(['a.bars.svg', 'a.mjs'])
  expect(elsewhere.read('a.bars.svg')).toContain('aria-label="Of 2 rows"')
  expect(script).not.toContain(path.basename(project.root))
})

test('an exported `let` stays live', () => {
  const lesson = fence('ts', "import { n, add } from './h.ts'", 'add()', "record('n', n)")
  const project = new Project({
    'lessons/a.md': lesson,
    'lessons/h.ts': 'export let n = 0\nexport const add = () => n++',
  })
  expect(runScript(project).stdout).toBe('n = 1\n')
})

test('a script holds what a cell or a helper imported by a computed path', () => {
  const project = new Project({
    'lessons/a.md': fence(
      'ts',
      "import { load } from './lib/load.ts'",
      "record('n', (await import('./' + 'one.ts')).n + (await load('two')).n)",
    ),
    'lessons/one.ts': 'export const n = 1',
    'lessons/lib/two.ts': 'export const n = 2',
    'lessons/lib/load.ts': "export const load = (name: string) => import('./' + name + '.ts')",
  })
  expect(runScript(project).stdout).toBe('n = 3\n')
})

test('a script finds a helper that the lesson imports by its URL', () => {
  const project = new Project({
    'lessons/a.md': fence('ts', "record('n', (await import(new URL('one.ts', import.meta.url).href)).n)"),
    'lessons/one.ts': 'export enum Count { One = 1 }\nexport const n = Count.One',
  })
  expect(runScript(project).stdout).toBe('n = 1\n')
})

test('prose and cells come first and read as typed; Plot comes only if needed', () => {
  const lesson = paragraphs(
    '# Title',
    'It is {{n}}. */ A line\u2028break.',
    fence(
      'ts',
      '//| caption: Doubling',
      "import { half } from './h.ts'",
      '// Why.',
      'function twice(x: number) {',
      '  return x * 2',
      '}',
      "record('n', twice(half))",
    ),
  )
  const { script } = runScript(new Project({ 'lessons/a.md': lesson, 'lessons/h.ts': 'export const half = 2' }))
  const [readable] = script.split('The lesson ends here.')
  expect(readable).toContain('// # Title\n//\n// It is 4. */ A line\n// break.')
  expect(readable).toContain('// Doubling\n')
  expect(readable).toContain("// Why.\nfunction twice(x) {\n  return x * 2\n}\nrecord('n', twice(half))")
  expect(script.length).toBeLessThan(150_000)
})

test('hidden code is marked, and hidden output, comments and variables stay out', () => {
  const lesson = paragraphs(
    '<!-- a private remark -->',
    fence(
      'ts',
      '// hide',
      "console.log('quiet')",
      "record('set', process.env.TOKEN !== '')",
      "figure('f', { marks: [Plot.frame()] }, { alt: 'x' })",
    ),
    fence('ts', '// hide', '//| eval: false', 'unneeded()'),
    fence('ts', 'setInterval(() => {}, 1000), 0'),
  )
  const project = new Project({ 'lessons/a.md': lesson, 'showwork.config.ts': "export default { env: ['TOKEN'] }" })
  const { stdout } = project.succeeds(toScript('a.mjs'), { TOKEN: 'hunter2' })
  expect(stdout).toContain('It holds the code of 1 hidden cell')
  expect(stdout).toContain('To run it, set TOKEN.')
  expect(project.read('a.mjs')).not.toMatch(/hunter2|private remark|unneeded/)
  expect(project.read('a.mjs')).toContain('// The lesson hides this code.')
  expect(runScript(project).stdout).toBe('set = true\n0\n')
})

test('a dot-file that the lesson reads is never exported', () => {
  const project = new Project({
    'lessons/a.md': fence('ts', "(await readText('.env')).length"),
    'lessons/.env': 'KEY=1',
  })
  expect(project.fails(toScript('a.mjs'))).toContain('`lessons/.env` is a dot-file')
  expect(project.has('a.mjs')).toBe(false)
})

test('a lesson with a fault is not exported', () => {
  expect(new Project('It is {{n}}.').fails(toScript('a.mjs'))).toContain('No cell records `n`.')
  expect(new Project({ 'lessons/b.md': '' }).run(toScript('a.mjs'))).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('Did you mean "lessons/b.md"?'),
  })
})

test('an export says that it lacks what another process needs', () => {
  const project = new Project(fence('ts', "import { execSync } from 'node:child_process'", "void execSync('exit 0')"))
  expect(project.succeeds(toScript('a.mjs')).stdout).toContain('It holds neither the programs that the lesson starts')
})

test('it says so too if a helper starts the process as it is imported', () => {
  const project = new Project({
    'lessons/a.md': fence('ts', "import './h.ts'"),
    'lessons/h.ts': "import { execSync } from 'node:child_process'\nexecSync('exit 0')",
  })
  expect(project.succeeds(toScript('a.mjs')).stdout).toContain('It holds neither the programs that the lesson starts')
})

describe('--out', () => {
  test.each([
    ['lessons/a.md', 1],
    ['lessons', 2],
    ['new.mjs/', 2],
  ])('cannot be %s', (out, status) => {
    const project = new Project('Mine')
    expect(project.run(toScript(out)).status).toBe(status)
    expect(project.read('lessons/a.md')).toBe('Mine')
  })

  test('may have any name, or be an empty file, and the script runs there', () => {
    const project = new Project({
      'lessons/a.md': fence(
        'ts',
        "record('strict', (function (this: unknown) { return this === undefined })() && 'url' in import.meta)",
        "figure('f', '<svg viewBox=\"0 0 1 1\"><style>g{fill:red}</style><g/></svg>', { alt: 'Nothing.' })",
      ),
      'package.json': '{ "type": "commonjs" }',
      empty: '',
    })
    for (const out of ['a.js', 'empty']) {
      project.succeeds(toScript(out))
      const { stdout } = spawnSync(process.execPath, [out], { cwd: project.root, encoding: 'utf8' })
      expect(stdout).toBe('Wrote a.f.svg\nstrict = true\n')
    }
    expect(project.read('a.js').length).toBeLessThan(750_000)
    for (const _ of ['new', 'again']) project.succeeds(['export', 'lessons/a.md', '--to', 'ipynb', '--out', 'a.json'])
    expect(JSON.parse(project.read('a.json')).nbformat).toBe(4)
  })

  test.each(['script', 'ipynb'])('replaces only an untouched %s of its own', (to) => {
    const out = to === 'script' ? 'out/a.mjs' : 'out/a.ipynb'
    const call = ['export', 'lessons/a.md', '--to', to, '--out', out]
    const project = new Project('First')
    project.succeeds(call)
    const first = project.read(out)
    project.succeeds(call)
    expect(project.read(out)).toBe(first)
    project.write('lessons/a.md', 'Second')
    project.succeeds(call)
    project.replace(out, 'Second', 'My own work')
    expect(project.fails(call)).toContain('already exists')
    expect(project.read(out)).toContain('My own work')
  })
})

describe('the course', () => {
  const snapshots = fs
    .readdirSync(path.join(repository, 'snapshots/intro-to-ai'))
    .filter((name) => name.endsWith('.yaml'))

  test('has five lessons with results', () => expect(snapshots.length).toBeGreaterThanOrEqual(5))

  test.each(snapshots)('%s is what its script prints', (name) => {
    const project = new Project({})
    fs.cpSync(path.join(repository, 'lessons'), project.path('lessons'), { recursive: true })
    const config = path.join(repository, 'showwork.config.ts')
    if (fs.existsSync(config)) fs.cpSync(config, project.path('showwork.config.ts'))
    const { values } = load(fs.readFileSync(path.join(repository, 'snapshots/intro-to-ai', name), 'utf8'))
    const { stdout } = runScript(project, `lessons/intro-to-ai/${name.replace('.yaml', '.md')}`)
    expect(Object.keys(values)).not.toEqual([])
    expect(stdout.split('\n')).toEqual(expect.arrayContaining(valueLines(values)))
  })
})
