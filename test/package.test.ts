import { execFileSync, execSync, spawnSync } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import { beforeAll, expect, test } from 'vitest'
import { cell, lesson } from './support/markdown.ts'
import { Project, repository } from './support/project.ts'

const project = new Project({ 'package.json': '{ "type": "commonjs" }' })
const home = project.path('node_modules/showwork')
const node = (...args) => spawnSync(process.execPath, args, { cwd: project.root, encoding: 'utf8' })
const showwork = (...args) => node(path.join(home, manifest.bin.showwork), ...args)
const manifest = JSON.parse(fs.readFileSync(path.join(repository, 'package.json'), 'utf8'))

/** Installs the packed package beside its runtime dependencies alone, without the network. */
beforeAll(() => {
  // A copy without scripts, since `npm pack` would compile again under the other tests.
  const source = new Project({ 'package.json': JSON.stringify({ ...manifest, scripts: {} }) })
  for (const folder of ['dist', 'docs', 'build'])
    fs.cpSync(path.join(repository, folder), source.path(folder), { recursive: true })
  const [{ filename }] = JSON.parse(execSync('npm pack --json', { cwd: source.root, encoding: 'utf8' }))
  fs.mkdirSync(home, { recursive: true })
  // GNU tar would take the drive of a Windows path for a host.
  execFileSync('tar', ['-xzf', path.relative(home, source.path(filename)), '--strip-components=1'], { cwd: home })
  for (const name of Object.keys(manifest.dependencies)) {
    const link = project.path(`node_modules/${name}`)
    fs.mkdirSync(path.dirname(link), { recursive: true })
    fs.symlinkSync(fs.realpathSync(path.join(repository, 'node_modules', name)), link, 'junction')
  }
})

test('it holds no source and no code cache', () => {
  expect(fs.readdirSync(home, { recursive: true }).filter((file) => /^build\b|\.cache$/.test(file))).toEqual([])
})

test('its command starts, builds and checks a project, and finds a misuse of the kit', () => {
  for (const call of [['init', '.'], ['build'], ['check']])
    expect(showwork(...call), call[0]).toMatchObject({ status: 0 })
  project.write('lessons/wrong.md', lesson(cell("await 0\nconst unused = () => rng('seed')")))
  expect(showwork('check').stderr).toContain('lessons/wrong.md:3:26: error: Type error')
  project.remove('lessons/wrong.md')
})

test('its module builds a project', () => {
  project.write('other/lessons/a.md', lesson(cell("record('n', 2)")))
  project.write(
    'use.mjs',
    `import { build, defineConfig, record } from 'showwork'
    const { ok, ran } = await build({ root: 'other' })
    console.log(JSON.stringify([ok, ran, defineConfig({ title: 'T' }), record('n', 3)]))`,
  )
  expect(JSON.parse(node('use.mjs').stdout)).toEqual([true, ['lessons/a.md'], { title: 'T' }, 3])
})

test.each(['nodenext', 'preserve'])(
  'its types are whole without our devDependencies, for the module setting %s',
  (module) => {
    project.write(
      'use.mts',
      `import { build, defineConfig, figure, Plot, record } from 'showwork'
    const ran: string[] = (await build({ jobs: 1 })).ran
    const n: number = record('n', ran.length)
    figure('a', Plot.plot({ marks: [Plot.dot([n])] }))
    // @ts-expect-error
    defineConfig({ title: 1 })
    // @ts-expect-error
    Plot.plot({ width: 'wide' })`,
    )
    const options = [
      '--ignoreConfig',
      '--noEmit',
      '--strict',
      '--target',
      'es2023',
      '--module',
      module,
      '--types',
      'node',
    ]
    expect(node('node_modules/typescript/bin/tsc', ...options, 'use.mts').stdout).toBe('')
  },
)

test('a copy of a compiled package, with its code cache, places a false claim in the lesson', () => {
  const moved = new Project(lesson(cell('const n = 1', "claim('Large', n > 1)")))
  fs.cpSync(path.join(repository, 'dist'), moved.path('tool/dist'), { recursive: true })
  fs.symlinkSync(path.join(repository, 'node_modules'), moved.path('tool/node_modules'), 'junction')
  const { stderr } = spawnSync(process.execPath, ['tool/dist/cli.cjs', 'build'], { cwd: moved.root, encoding: 'utf8' })
  expect(stderr).toMatch(/^lessons\/a\.md:3:1: error/)
})

test('compiling fails if the compiling script cannot be bundled', () => {
  const source = new Project({ 'package.json': JSON.stringify(manifest), 'scripts/compile.ts': 'const = 1' })
  fs.symlinkSync(path.join(repository, 'node_modules'), source.path('node_modules'), 'junction')
  source.write('tsconfig.json', '{ "files": ["build/sound.ts"] }')
  source.write('build/sound.ts', 'export {}')
  const { status, stderr } = spawnSync('npm run compile', { cwd: source.root, shell: true, encoding: 'utf8' })
  expect([status, stderr]).toEqual([1, expect.stringContaining('Expected identifier')])
})
