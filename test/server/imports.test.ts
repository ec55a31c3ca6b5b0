import { expect, test } from 'vitest'
import { importing } from '../pipeline/importing.ts'
import { patient, serve } from '../support/dev.ts'
import { openGate } from '../support/gate.ts'
import { cell, lesson } from '../support/markdown.ts'
import { Project } from '../support/project.ts'

const importer = (from) => lesson('Words.', cell(importing('x', from), "console.log('x is', x)"))

test('a file without a page is followed: its data, its errors, and its coming and going', async () => {
  const project = new Project({ 'lessons/a.md': importer('_data/p'), 'lessons/_data/x.txt': 'one' })
  const { shows, said } = await serve(project)
  await shows('/a.html', 'There is no lesson at')
  project.write('lessons/_data/p.md', cell("export const x = await readText('x.txt')"))
  await shows('/a.html', 'x is one')
  project.write('lessons/_data/x.txt', 'two')
  await shows('/a.html', 'x is two')
  project.remove('lessons/_data/x.txt')
  await expect.poll(said, patient).toMatch(/_data\/p.md:2:.*cannot be read/)
  project.write('lessons/_data/x.txt', 'three')
  await shows('/a.html', 'x is three')
  project.remove('.showwork')
  project.replace('lessons/a.md', 'x is', 'x is still')
  await shows('/a.html', 'x is still three')
})

test('a run goes on through edits of its importer and of its own prose, but not of its code', async () => {
  const gate = await openGate()
  const counted = "(await import('node:fs')).appendFileSync('../runs.log', '.')"
  const project = new Project({
    'lessons/a.md': importer('_p'),
    'lessons/b.md': 'Before.',
    'lessons/_p.md': lesson('Prose.', cell(counted, gate.stop('first'), 'export const x = 1')),
  })
  const { shows } = await serve(project)
  await gate.during('first', async () => {
    project.replace('lessons/a.md', 'x is', 'x equals')
    project.replace('lessons/_p.md', 'Prose', 'Other prose')
    project.write('lessons/b.md', 'After.')
    await shows('/b.html', 'After.')
  })
  await shows('/a.html', 'x equals 1')
  expect(project.read('runs.log')).toBe('.')

  project.write('lessons/_p.md', cell(gate.stop('second'), 'export const x = 2'))
  await gate.during('second', async () => {
    project.write('lessons/_p.md', cell('export const x = 3'))
    await shows('/a.html', 'x equals 3')
  })
})

test('importers follow a lesson that reads through a child process', async () => {
  const read = "execFileSync('node', ['-p', 'fs.readFileSync(`x.txt`, `utf8`)'], { encoding: 'utf8' })"
  const project = new Project({
    'lessons/a.md': importer('_p'),
    'lessons/_p.md': cell("import { execFileSync } from 'node:child_process'", `export const x = ${read}`),
    'lessons/x.txt': 'one',
  })
  const { shows } = await serve(project)
  await shows('/a.html', 'x is one')
  project.write('lessons/x.txt', 'two')
  await shows('/a.html', 'x is two')
})
