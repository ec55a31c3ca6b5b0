import { expect, test } from 'vitest'
import { cell, lesson } from '../support/markdown.ts'
import { Project } from '../support/project.ts'

const config = (...lines) => `export default {\n  macros: {\n${lines.map((line) => `    ${line},\n`).join('')}  },\n}\n`

test("editing the config's macros renders pages again, and runs no cell", () => {
  const project = new Project({
    'showwork.config.ts': config("'\\\\E': '\\\\mathbb{E}'"),
    'lessons/a.md': lesson('# On $\\E$', cell("table([{ a: 1 }], { labels: { a: '$\\\\E$' } })")),
  }).build()
  expect(project.page()).toContain('<th class="number"><math><mi>𝔼')
  project.replace('showwork.config.ts', '{E}', '{P}')
  expect(project.succeeds(['build']).stdout).toContain('0 ran')
  expect(project.page()).toContain('<title>On ℙ')
  expect(project.page()).not.toContain('𝔼')
})

test.each([
  ["'\\E': 'x'", /showwork.config.ts:4:\d+: .*cannot name a macro.*backslash is doubled/s],
  ["'\\\\half': '\\frac12'", /showwork.config.ts:4:\d+: .*control character.*backslash is doubled/s],
  ["'\\\\E': '\\\\mathbb{E'", /showwork.config.ts:4:\d+: .*brace without its partner/],
  ["'\\\\E': '\\\\matbb{E}'", /showwork.config.ts:4:\d+: .*`\\matbb`, which is not defined/],
  ["'\\\\E': '\\mathbb{E}'", /showwork.config.ts:4:\d+: .*lacks the backslash of `\\mathbb`.*is doubled/s],
  ["'\\\\phi': '\\\\phi_1'", /showwork.config.ts:4:\d+: .*expands without end/],
])('the macro %s is an error at its line', (line, message) => {
  const project = new Project({ 'showwork.config.ts': config("'\\\\open': '\\\\left('", line), 'lessons/a.md': '# A' })
  expect(project.fails()).toMatch(message)
})
