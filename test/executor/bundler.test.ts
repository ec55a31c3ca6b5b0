import { expect, test } from 'vitest'
import { Bundler } from '../../build/executor/node/bundler.ts'
import { openProject } from '../../build/pipeline/project.ts'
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
