import { spawn } from 'node:child_process'
import fs from 'node:fs'
import { expect, onTestFinished, test } from 'vitest'
import { patient, serve } from '../support/dev.ts'
import { cell, lesson } from '../support/markdown.ts'
import { command, Project } from '../support/project.ts'

const unlabelled = cell("figure('f', { marks: [Plot.dot([[1, 2]])] })")

test("only a folder's own page lists other lessons' errors", async () => {
  const project = new Project({
    'lessons/price-index.md': unlabelled,
    'lessons/index.md': unlabelled,
    'lessons/b.md': cell('missing()'),
  })
  const { get, shows } = await serve(project)
  for (const text of ['missing is not defined', 'lessons/index.md:2']) await shows('/', text)
  await shows('/price-index.html', 'neither alt text')
  expect((await get('/price-index.html')).text).not.toContain('missing')
})

test.each([
  ['a cell', 'lessons/a.md', lesson('Mended.', cell('missing()')), 'missing is not defined'],
  ['the Markdown', 'lessons/a.md', lesson('Mended.', cell('//| ecko: false')), 'ecko'],
  ['the config', 'showwork.config.ts', 'export default { title: }', 'showwork.config.ts:1'],
])("a mended link's error goes while one in %s stays", async (_, file, content, message) => {
  const project = new Project('[x](nowhere.md) ![y](nowhere.png)')
  const { get, shows } = await serve(project)
  await shows('/a.html', 'no such lesson')
  project.write(file, content)
  await shows('/a.html', message)
  expect((await get('/a.html')).text).not.toMatch(/no such lesson|is no file/)
})

test('it says that `lessons/` has gone, rests, and goes on when that is back', async () => {
  const project = new Project({
    'showwork.config.ts': 'export default {}',
    'lessons/a.md': lesson('Here.', cell("console.log(await readText('d.txt'))"), '![Dot](d.svg)'),
    'lessons/d.txt': 'data',
    'lessons/d.svg': '<svg xmlns="http://www.w3.org/2000/svg"/>',
  })
  const { get, shows, said } = await serve(project)
  await shows('/a.html', '<samp>data')
  fs.renameSync(project.path('lessons'), project.path('away'))
  await shows('/a.html', 'There is no `lessons/` folder here.')
  await expect.poll(said, patient).toContain('There is no `lessons/` folder here.')
  project.write('away/d.txt', 'newer')
  fs.renameSync(project.path('away'), project.path('lessons'))
  await shows('/a.html', '<samp>newer')
  await expect.poll(said, patient).toContain('Everything builds again.')
  expect((await get('/a.html')).text).not.toContain('does not build')
})

test.each(['a redirect', 'a pipe'])('its own log, written by %s, does not run a lesson again', async (way) => {
  const starts = cell("(await import('node:child_process')).execFileSync(process.execPath, ['-v'])")
  const project = new Project({ 'lessons/a.md': starts, 'log.txt': '' })
  const log = fs.openSync(project.path('log.txt'), 'a')
  const stdio = ['ignore', way === 'a pipe' ? 'pipe' : log, 'ignore']
  const server = spawn(process.execPath, [command, 'dev', '--port', '0'], { cwd: project.root, stdio })
  onTestFinished(() => server.kill())
  server.stdout?.on('data', (chunk) => fs.writeSync(log, chunk))
  const runsOf = (name) => project.read('log.txt').split(`Ran lessons/${name}`).length - 1
  await expect.poll(() => runsOf('a.md'), patient).toBe(1)
  for (const n of [1, 2, 3]) {
    project.write('lessons/b.md', cell(`await new Promise((done) => setTimeout(done, 30${n}))`))
    await expect.poll(() => runsOf('b.md'), patient).toBe(n)
  }
  expect(runsOf('a.md')).toBe(1)
  project.write('data.txt', 'An edit of the author.')
  await expect.poll(() => runsOf('a.md'), patient).toBe(2)
})
