import { expect, test } from 'vitest'
import { cell, frontMatter, lesson } from '../../support/markdown.ts'
import { Project } from '../../support/project.ts'

const helper = `export function spin(n) {
  while (n > 0) n++
}
export async function poll() {
  for (;;) await new Promise((done) => setTimeout(done, 5))
}`

/** Each cell, and the lines that its error quotes. */
const cases = {
  inner: [['for (const seed of [1, 2]) {', '  while (seed) {}', '}'], ['while (seed) {}']],
  outer: [
    ['const xs = Array(1e4).fill(1)', 'while (true) {', '  for (const x of xs) Math.sqrt(x)', '}'],
    ['while (true) {'],
  ],
  caller: [
    ['function step() {', '  for (let i = 0; i < 1e4; i++) {}', '}', 'do {', '  step()', '} while (true)'],
    ['do {'],
  ],
  helper: [
    ["import { spin } from './_loops.js'", 'spin(1)'],
    ['while (n > 0) n++', 'spin(1)'],
  ],
  polling: [
    ["import { poll } from './_loops.js'", 'await poll()'],
    [expect.stringMatching(/^for \(;;\)/), 'await poll()'],
  ],
  callback: [['await new Promise(() => setTimeout(() => {', '  for (;;) {}', '}))'], ['for (;;) {}']],
  pattern: [["const text = 'a'.repeat(99) + 'b'", 'void /^(a+)+$/.test(text)'], ['void /^(a+)+$/.test(text)']],
  waiting: [['setInterval(() => { for (let i = 0; i < 1e5; i++) {} })', 'await new Promise(() => {})'], ['```ts']],
  blocked: [
    ["import { execSync } from 'node:child_process'", `execSync('node -e "setTimeout(() => {}, 99_000)"')`],
    ['```ts'],
  ],
}

test('a timeout names the loop that does not end, or else the cell', () => {
  const files = Object.entries(cases).map(([name, [lines]]) => [
    `lessons/${name}.md`,
    lesson(frontMatter('timeout: 1'), cell(...lines)),
  ])
  const project = new Project({ ...Object.fromEntries(files), 'lessons/_loops.js': helper })
  const { diagnostics } = JSON.parse(project.run(['build', '--json']).stdout)
  const quote = ({ file, line }) => project.read(file).split('\n')[line - 1].trim()
  const found = diagnostics.map(({ code, place, notes }) => {
    const places = [place, ...notes.map((note) => note.place)]
    expect(code).toBe('timeout')
    return [places.at(-1).file, places.map(quote)]
  })
  const expected = Object.entries(cases).map(([name, [, lines]]) => [`lessons/${name}.md`, lines])
  expect(Object.fromEntries(found)).toEqual(Object.fromEntries(expected))
})
