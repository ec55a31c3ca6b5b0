import { expect, test } from 'vitest'
import { importing } from '../pipeline/importing.ts'
import { cell, lesson } from '../support/markdown.ts'
import { Project } from '../support/project.ts'

test('imports have the types of their declarations, in a check of one lesson too', () => {
  const project = new Project({
    'lessons/_p.md': lesson(
      cell('export interface Model { w: number }', 'export const model: Model = { w: 1 }', 'const rng = [1]'),
      cell("const model = 'another'", 'export { rng as list }', 'export default { size: 1 }'),
    ),
    'lessons/_types.md': cell('export type Name = string', 'const wrong: Name = 1'),
    'lessons/helper.ts':
      "import type { Weight } from './_3.d.weights.md'\nexport const weigh = (model: { w: Weight }) => model.w",
    'lessons/_3.d.weights.md': cell('export type Weight = number'),
    'lessons/b.md': cell(importing('model', '_p'), 'export const passed = model'),
    'lessons/a.md': cell(
      "import options, { list } from './_p.md'",
      "import type { Name } from './_types.md'",
      "import { weigh } from './helper.ts'",
      importing('passed', 'b'),
      'const one: Name = passed.w',
      'const two: Name = list[0]',
      'const three: Name = options.size',
      'const four: Name = weigh(passed)',
    ),
  }).build()
  const { stdout, stderr } = project.run(['check', 'lessons/a.md'])
  const errors = [...(stdout + stderr).matchAll(/^lessons\/(\S+?:\d+):\d+: error: (.*)/gm)].map(([, at, text]) => [
    at,
    text,
  ])
  const mismatch = "Type error: Type 'number' is not assignable to type 'string'."
  expect(errors).toEqual(['_types.md:3', 'a.md:6', 'a.md:7', 'a.md:8', 'a.md:9'].map((at) => [at, mismatch]))
})

test('another seed reaches the lessons that one imports', () => {
  const project = new Project({
    'lessons/_draw.md': cell('export const draw = rng(3).random()'),
    'lessons/_fixed.md': cell('export const one = 1'),
    'lessons/a.md': cell(importing('draw', 'b'), "claim('It is low', record('v', draw) < 0.5)"),
    'lessons/b.md': cell(importing('draw', '_draw'), 'export { draw }'),
    'lessons/plain.md': cell(importing('one', '_fixed'), "record('v', one)"),
    'lessons/z.md': cell("claim('It is low', record('v', rng(3).random()) < 0.5)"),
  }).build()
  const { stdout } = project.run(['check', '--seeds', '6'])
  const trial = (id) => stdout.match(new RegExp(`${id}.md with 6 other seeds\\n(.*\\n.*)`))?.[1]
  expect(trial('a')).toContain('✗')
  expect([trial('a'), trial('plain')]).toEqual([trial('z'), undefined])
  const replay = (id) => project.run(['check', '--seed', '2', `lessons/${id}.md`]).stdout.match(/0\.\d+/g)
  expect(replay('a')).toEqual(replay('z'))
  expect(replay('a')).not.toBeNull()
})

test('a replay shows quoted values, as they are with that seed', () => {
  const project = new Project({
    'lessons/_draw.md': cell("record('v', rng(3).random(), '.4f')"),
    'lessons/_fixed.md': cell("record('n', 7)"),
    'lessons/a.md': lesson('Own {{v}} of {{_fixed.md#n}}.', cell("record('v', rng(3).random(), '.4f')")),
    'lessons/b.md': 'Quoted {{_draw.md#v}} of {{_fixed.md#n}}.',
  })
  const { stdout } = project.succeeds(['check', '--seed', '2'])
  const [, own] = stdout.match(/Own (.*0\.\d{4}.*0\.\d{4}.*) of 7\./)
  expect(stdout).toContain(`Quoted ${own} of 7.`)
})

test('a lucky claim in a file without a page fails its importer', () => {
  const project = new Project({
    'lessons/_p.md': cell('export const x = 1', "claim('It is low', rng(3).random() < 0.5)"),
    'lessons/a.md': cell(importing('x', '_p')),
  }).build()
  expect(project.fails(['check', '--seeds', '6'])).toMatch(/_p.md:3:.*other seeds.*It is low/)
})
