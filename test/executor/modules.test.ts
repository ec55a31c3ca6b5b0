import path from 'node:path'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { Modules } from '../../build/executor/modules.ts'
import { nodeHome } from '../../build/executor/node/module-home.ts'

const kit = { record() {} }
const home = { ...nodeHome('/project'), kit: () => kit, importUnbundled: (specifier) => ({ unbundled: specifier }) }

test('a bundle is evaluated once, and only for an import that is not the kit', async () => {
  let evaluations = 0
  function evaluate() {
    evaluations++
    return { './h.ts': async () => ({ evaluations }) }
  }
  const modules = new Modules(home, 'lessons/a.md', { evaluate })
  expect([await modules.import('showwork'), evaluations]).toEqual([kit, 0])
  expect(await modules.import('./other.ts')).toEqual({ unbundled: './other.ts' })
  expect(await modules.import('./h.ts')).toEqual({ evaluations: 1 })
})

test('a specifier that could not be bundled fails only when it is imported', async () => {
  const modules = new Modules(home, 'lessons/a.md', {
    evaluate: () => ({ good: async () => ({ n: 1 }) }),
    errors: [['./bad.ts', { message: 'Broken.', remedy: 'Mend it.' }]],
  })
  expect(await modules.import('good')).toEqual({ n: 1 })
  await expect(modules.import('../lessons/bad.ts')).rejects.toMatchObject({ message: 'Broken.', remedy: 'Mend it.' })
})

test('a computed import finds a bundled file from any other file, by path or by URL', async () => {
  const file = fc.array(fc.constantFrom('a', 'b c', 'é', '100%', '#1'), { minLength: 1, maxLength: 4 })
  const paths = file.map((steps) => `${steps.join('/')}.ts`)
  const relative = (from, to) => `./${path.posix.relative(path.posix.dirname(from), to)}`
  const property = fc.asyncProperty(paths, paths, paths, async (lesson, helper, target) => {
    const wanted = {}
    const evaluate = (api) => ({ [relative(lesson, target)]: async () => wanted, api: async () => api })
    const api = await new Modules(home, lesson, { evaluate }).import('api')
    for (const specifier of [relative(helper, target), api.meta(target).filename, api.meta(target).url]) {
      expect(await api.importFrom(helper)(specifier)).toBe(wanted)
    }
  })
  await fc.assert(property, { seed: 1 })
})
