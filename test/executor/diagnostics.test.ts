import { expect, test } from 'vitest'
import { cell, lesson } from '../support/markdown.ts'
import { Project } from '../support/project.ts'

const said = (files) => new Project(files).fails().replace(/\n\nThe build failed.*\n$/, '')

test('a syntax error has its place, its line and a remedy', () => {
  expect(said(lesson('# T', cell('//| caption: x', 'const é: number = (1 +', '  ;')))).toMatchInlineSnapshot()
})

test('a throw names the helper, the earlier cell and the call, past types and moved code', () => {
  const files = {
    'lessons/a.md': lesson(
      cell('const n: number = 1', "import { check } from './_check.ts'", 'function use<T>(value: T): void {', '  check(value as number)', '}'),
      '- In a list:\n\n  ```ts\n  const n: 2 = 2; use<number>(n)\n  ```',
    ),
    'lessons/_check.ts': 'type Unused = 1\nexport function check(n: number): void {\n  if (n > 1) throw new RangeError(`${n} is too big`)\n}\n',
  }
  expect(said(files)).toMatchInlineSnapshot()
})

test('a helper that is missing or broken is named', () => {
  const files = {
    'lessons/a.md': lesson(cell('1', "import { a } from './_none.ts'")),
    'lessons/b.md': lesson(cell("import { b } from './_b.ts'")),
    'lessons/_b.ts': 'export const b = = 1\n',
    'lessons/c.md': lesson(cell("import c from 'not-installed'")),
    'lessons/d.md': lesson(cell("const rows = await readCsv('none.csv')")),
  }
  expect(said(files)).toMatchInlineSnapshot()
})

test('every false claim is reported', () => {
  expect(said(lesson(cell("claim('One', false)", "claim('Two', 1 > 2)")))).toMatchInlineSnapshot()
})

test('a wrong config is named at its line', () => {
  const config = (text) => said({ 'lessons/a.md': '# A\n', 'showwork.config.ts': text })
  expect(config("export default {\n  titel: 'T',\n  timeout: '5',\n}\n")).toMatchInlineSnapshot()
  expect(config("const none: any = null\nexport default { title: none.title }\n")).toMatchInlineSnapshot()
  expect(config('export const title = 1\n')).toContain('default export must be an object')
})

test("an author's text cannot steer the terminal or CI", () => {
  const text = said(lesson(cell("throw new Error('a\\n::error::b \\x1b[2J')")))
  expect(text).not.toMatch(/^\s*::/m)
  expect(text).not.toContain('\x1b')
})

test('printed errors and paths say nothing of the machine', () => {
  const project = new Project(
    lesson(
      cell("console.log(new Error('plain'), { inner: new TypeError('deep') }, new Error('s').stack)", 'console.log(process.cwd(), import.meta.url)'),
      cell('//| error: true', "import fs from 'node:fs'", "fs.readFileSync(process.cwd() + '/none')"),
    ),
  ).build()
  expect(project.snapshot().outputs).toMatchInlineSnapshot()
})

test.each([[['bild']], [[]], [['build', '--jobs', '0']], [['build', '--what']], [['build', '--shard', '3/2']], [['build', '--out', 'lessons/x']], [['build', '--out', '.']], [['build', 'extra']]])(
  '%j is a wrong call',
  (args) => {
    const { status, stderr } = new Project('# A\n').run(args)
    expect([status, stderr]).toEqual([2, expect.stringMatching(/^showwork: /)])
  },
)
