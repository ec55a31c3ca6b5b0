import { expect, test } from 'vitest'
import { joinLesson } from '../../build/join/join.ts'
import { describeLesson } from '../../build/notebook/export/describe/describe.ts'
import { choicesCell } from '../../build/notebook/export/ipynb/learners-work.ts'
import { toNotebook } from '../../build/notebook/export/ipynb/to-notebook.ts'
import { read } from '../lesson/read.ts'
import { cell, frontMatter } from '../support/markdown.ts'
import { Project } from '../support/project.ts'
import {
  code,
  exportedNotebook,
  fence,
  imported,
  markdown,
  notebook,
  paragraphs,
  runScript,
  sourceOf,
} from './support.ts'
import { underNode } from './under-node.ts'

const text = paragraphs(
  frontMatter('interactive: true'),
  '# Dice',
  'The most is {{most}}.\n::input[n]\n::input[loud]',
  '- A list\n\n  ::input[name]',
  cell(
    '// hide',
    "const n = input('n', 3, { min: 1, max: 10, label: 'Dice *' })",
    "input('loud', false)",
    "input('name', 'Ada')",
  ),
  cell("record('most', 6 * n)", "record('drawn', Math.random() + rng(1).random())"),
  cell("const input = 'mine'", "record('own', input)"),
)
const project = new Project(text)
const exported = exportedNotebook(project)

test('a notebook shows a control as its label and value, and gives it back', () => {
  expect(sourceOf(exported.cells[0])).toBe(
    '# Dice\n\nThe most is 18.\n\n**Dice \\*:** 3\n\n**loud:** false\n\n- A list\n\n  **name:** Ada',
  )
  expect(imported(JSON.stringify(exported))).toMatchObject({ lesson: text, report: 'Wrote lessons/a.md\n' })
})

test('a script takes the defaults', () => {
  const { stdout, script } = runScript(project)
  expect(stdout).toMatch(/most = 18\n.*\nown = mine/)
  expect(script).toContain('// Dice *: 3\n')
  expect(script).not.toContain('::input')
})

test("a learner's notebook runs at their settings and seed, which `import` leaves out", () => {
  const withChoices = (choices) => ({ ...exported, cells: exported.cells.toSpliced(2, 0, ...choicesCell(choices)) })
  const printed = (choices) => underNode(withChoices(choices)).stdout.match(/^(?:most|drawn|own) = .*/gm)
  const [most, drawn, own] = printed({ settings: {}, seed: 0 })
  expect([most, own]).toEqual(['most = 18', 'own = mine'])
  expect(printed({ settings: { n: 7 }, seed: 0 })).toEqual(['most = 42', drawn, own])
  expect(printed({ settings: {}, seed: 2 })[1]).not.toBe(drawn)
  expect(imported(JSON.stringify(withChoices({ settings: { n: 7 }, seed: 2 }))).lesson).toBe(text)
})

test('a solved exercise has its output and verdict, and imports as the exercise that it was', async () => {
  const source = paragraphs(
    frontMatter('interactive: true'),
    '# Sums',
    [
      ':::exercise',
      fence('ts check', "claim('It is two', n === 2)"),
      fence('ts starter', 'const n = 0'),
      fence('ts solution', 'const n = 2'),
      ':::',
    ].join('\n'),
  )
  const { lesson } = await read(source)
  const recording = { cells: [] }
  const saved = toNotebook({
    lesson: describeLesson(
      await joinLesson(lesson, recording),
      { file: lesson.file, files: {}, seen: {} },
      { published: true },
    ),
    runtime: { kit: '' },
    recording,
    edits: { 1: 'const n = 1 + 1\nconsole.log(n)' },
    attempts: { 1: { outputs: [{ kind: 'text', text: '2\n' }], claims: [{ text: 'It is two', holds: true }] } },
  })
  const outputs = JSON.parse(saved).cells.flatMap((each) => each.outputs ?? [])
  expect(outputs.map((output) => output.text)).toEqual(['✓ It is two\n', '2\n'])
  const back = imported(saved)
  expect(back.lesson).toBe(source)
  expect(back.report).toContain("a learner's attempt")
  back.project.build()
})

test('a widget points to `input`', () => {
  const data = { 'text/plain': 'interactive(children=…)', 'application/vnd.jupyter.widget-view+json': {} }
  const { report } = imported(
    notebook('python', [code('interact(f, n=3)', { outputs: [{ output_type: 'display_data', data }] })]),
  )
  expect(report).toContain('use `input`')
})

test("another notebook's `::input` stays text", () => {
  const { lesson, report } = imported(notebook('python', [markdown('::input[a]\n\nSet ::input[b] or\n::input c')]))
  expect([lesson, report]).toEqual(['\\::input[a]\n\nSet \\::input[b] or\n\\::input c\n', 'Wrote lessons/a.md\n'])
})
