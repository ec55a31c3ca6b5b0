import { expect, test } from 'vitest'
import { seededRng } from '../../build/executor/kit/rng.ts'
import { cell, lesson } from '../support/markdown.ts'
import { Project } from '../support/project.ts'

const seeds = Array.from({ length: 8 }, (_, index) => index + 1)
const drawWith = (seed, variation) => seededRng(seed, variation).random()
const draws = seeds.map((variation) => drawWith(3, variation))
const lucky = lesson(
  'The draw is {{draw}}.',
  cell(
    "const draw = record('draw', rng(3).random(), '.3f')",
    "record('size', 10)",
    "record('side', draw < 0.5 ? 'low' : 'high')",
    "claim('A draw of ' + draw.toFixed(3) + ' is low', draw < 0.5)",
    "claim('It is below one', draw < 1)",
  ),
)

test('the report has ranges and counts, whatever the number of jobs', () => {
  const project = new Project({ 'lessons/a b.md': lucky, 'lessons/plain.md': lesson(cell("record('n', 1)")) }).build()
  const failing = seeds.filter((seed) => draws[seed - 1] >= 0.5)
  const { stdout, stderr, status } = project.run(['check', '--seeds', '8'])
  expect(status).toBe(1)
  expect(stdout.trimEnd().split('\n')).toEqual([
    'lessons/a b.md with 8 other seeds',
    `  draw  ${Math.min(...draws).toFixed(3)} to ${Math.max(...draws).toFixed(3)} (as written: 0.238)`,
    '  size  10 always',
    '  side  high, low (as written: low)',
    `  ✗ held in ${8 - failing.length} of 8: A draw of 0.238 is low`,
    '  ✓ held in 8 of 8: It is below one',
  ])
  expect(stderr).toContain(
    `lessons/a b.md:7:1: error: This claim held in ${8 - failing.length} of 8 runs with other seeds: "A draw of 0.238 is low"`,
  )
  expect(stderr).toContain(`To replay one: showwork check --seed ${failing[0]} 'lessons/a b.md'`)
  expect(project.run(['check', '--seeds', '8', '--jobs', '1']).stdout).toBe(stdout)
})

test('a seed can be replayed, and leaves no trace in the cache', () => {
  const project = new Project(lucky).build()
  const seed = seeds.find((each) => draws[each - 1] >= 0.5)
  const draw = draws[seed - 1].toFixed(3)
  const { stdout, stderr, status } = project.run(['check', '--seed', `${seed}`, 'lessons/a.md'])
  expect(status).toBe(1)
  expect(stdout).toContain(`The draw is [0.238 → ${draw}].`)
  expect(stderr).toContain(`lessons/a.md:7:1: error: This claim is false: "A draw of ${draw} is low"`)
  project.succeeds(['check', '--seed', `${seeds.find((each) => draws[each - 1] < 0.5)}`])
  expect(project.build().values().draw).toBe('0.238')
})

test('a lesson that throws under another seed fails, with Math.random in a helper too', () => {
  const project = new Project({
    'lessons/a.md': lesson(
      cell(
        "import { draw } from './draw.ts'",
        "if (draw() < 0.5) throw new Error('too low')",
        "claim('It got here', true)",
      ),
    ),
    'lessons/draw.ts': 'export const draw = () => Math.random()',
  }).build()
  const low = seeds.filter((variation) => drawWith(0, variation) < 0.5).length
  const { stdout, stderr, status } = project.run(['check', '--seeds', '8'])
  expect(status).toBe(1)
  expect(stdout).toContain(`✓ held in ${8 - low} of ${8 - low}: It got here\n  ✗ stopped by an error in ${low} of 8`)
  expect(stderr).toMatch(
    new RegExp(`lessons/a.md:3:\\d+: error: The lesson stopped here in ${low} of 8 runs with other seeds: .*too low`),
  )
})

test('a project without random numbers is told so', () => {
  const project = new Project(lesson(cell("claim('One is one', true)"))).build()
  expect(project.succeeds(['check', '--seeds', '1000']).stdout).toContain('None draws random numbers')
})
