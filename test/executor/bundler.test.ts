import fs from 'node:fs'
import { expect, test } from 'vitest'
import { Bundler } from '../../build/executor/node/bundler.ts'
import { openProject } from '../../build/pipeline/project.ts'
import { cell } from '../support/markdown.ts'
import { Project } from '../support/project.ts'

test('a bundle serves later states of the project until one of its inputs changes', async () => {
  const project = new Project({ 'lessons/h.ts': "export * from './inner'", 'lessons/inner.js': 'export const x = 111' })
  const bundles = new Map()
  async function bundle() {
    const { root, fingerprints } = await openProject(project.root)
    const bundler = new Bundler(root, { bundles, isUnchanged: (inputs) => !fingerprints.firstChanged(inputs) })
    return bundler.bundle(['./h.ts'], [project.path('lessons')], 'node')
  }
  const first = await bundle()
  project.write('lessons/a.md', 'Words.')
  expect(await bundle()).toBe(first)
  project.write('lessons/inner.ts', 'export const x = 222')
  expect((await bundle()).code).toContain('222')
})

test('a large bundle serves the next build, with its source map, until a file in it changes', () => {
  const helper = (word) =>
    `export const long = '${'x'.repeat(600_000)}'\nexport const fail = () => {\n  throw new Error('${word}')\n}`
  const using = (code) => cell("import { fail, long } from './h.ts'", code)
  const project = new Project({ 'lessons/h.ts': helper('First'), 'lessons/a.md': using('long.length') }).build()
  const stored = () =>
    fs
      .readdirSync(project.path('.showwork/bundles'))
      .map((file) => fs.statSync(project.path(`.showwork/bundles/${file}`)).ino)
  const before = stored()
  project.write('lessons/a.md', using('fail()'))
  expect(project.fails()).toMatch(/h.ts:3:.*First/)
  expect(stored()).toEqual(before)
  project.write('lessons/h.ts', helper('Second'))
  expect(project.fails()).toMatch(/h.ts:3:.*Second/)
})
