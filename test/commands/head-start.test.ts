import { expect, test } from 'vitest'
import { cell, lesson } from '../support/markdown.ts'
import { Project } from '../support/project.ts'

test('the runner that a first build starts early is replaced if the config wants a larger heap', () => {
  const code = cell(
    "import v8 from 'node:v8'",
    "record('fits', v8.getHeapStatistics().heap_size_limit > 9000 * 2 ** 20)",
  )
  const project = new Project({ 'lessons/a.md': lesson(code), 'showwork.config.ts': 'export default { memory: 9000 }' })
  expect(String(project.build().values().fits)).toBe('true')
})

test('it does not hold up a build that never comes to use it', () => {
  const config = 'await new Promise(() => {})\nexport default {}'
  expect(new Project({ 'lessons/a.md': '# A\n', 'showwork.config.ts': config }).fails()).toContain('can never settle')
})
