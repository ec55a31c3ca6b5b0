import { expect, test } from 'vitest'
import { Project } from '../support/project.ts'

const config = "export default { title: 'Named' }"

test.each([
  'showwork.config.cjs',
  'showwork.config.json',
  'Showwork.config.ts',
  'showwork.yml',
  '.showworkrc',
  'showwork.config.tsx',
])('a config named %s is refused, not ignored', (name) => {
  expect(new Project({ 'lessons/a.md': '# A', [name]: config }).fails()).toContain(
    `${name}: error: A config of this name is not read.`,
  )
})

test('a config among the lessons is refused, while other files may have our name', () => {
  const project = new Project({ 'lessons/a.md': '# A', 'showwork.json': '', 'showwork.mjs': '' }).build()
  project.write('lessons/showwork.config.ts', config)
  expect(project.fails()).toContain('lessons/showwork.config.ts: error: A config is not read here.')
})

test('a second config is refused, while a backup is left alone', () => {
  const project = new Project({ 'lessons/a.md': '# A', 'showwork.config.ts': config, 'showwork.config.ts.bak': '' })
  expect(project.build().page()).toContain('Named')
  project.write('showwork.config.js', config)
  expect(project.fails()).toContain('showwork.config.js: error: This config is not read, since `showwork.config.ts`')
})
