import { expect, test } from 'vitest'
import { cell, lesson } from '../support/markdown.ts'
import { Project } from '../support/project.ts'

const said = (files) => new Project(files).fails().replace(/\n\nThe build failed.*\n$/, '')

test('a syntax error has its place, its line and a remedy', () => {
  expect(said(lesson('# T', cell('//| caption: x', 'const é: number = (1 +', '  ;')))).toMatchInlineSnapshot(`
    "lessons/a.md:5:19: error: Syntax error: This \`(\` is never closed.
        5 | const é: number = (1 +
          |                   ^
      fix: Add its \`)\`."
  `)
})

test('a throw names the helper, the earlier cell and the call, past types and moved code', () => {
  const files = {
    'lessons/a.md': lesson(
      cell(
        'const n: number = 1',
        "import { check } from './_check.ts'",
        'function use<T>(value: T): void {',
        '  check(value as number)',
        '}',
      ),
      '- In a list:\n\n  ```ts\n  const n: 2 = 2; use<number>(n)\n  ```',
    ),
    'lessons/_check.ts':
      'type Unused = 1\nexport function check(n: number): void {\n  if (n > 1) throw new RangeError(`${n} is too big`)\n}\n',
  }
  expect(said(files)).toMatchInlineSnapshot(`
    "lessons/_check.ts:3:20: error: RangeError: 2 is too big
        3 |   if (n > 1) throw new RangeError(\`\${n} is too big\`)
          |                    ^^^
      lessons/a.md:5:8: reached from here
        5 |   check(value as number)
          |        ^
      lessons/a.md:12:19: reached from here
       12 |   const n: 2 = 2; use<number>(n)
          |                   ^^^
      fix: Fix the code or, if the cell is meant to throw, start it with \`//| error: true\`."
  `)
})

test.each(['rows.map(String)', 'for (const row of rows) row'])('`%s` on a promise suggests `await`', (use) => {
  const files = { 'lessons/a.md': cell("const rows = readCsv('a.csv')", use), 'lessons/a.csv': 'n\n1\n' }
  expect(said(files)).toContain('fix: If the value comes from `readCsv` or another async function, put `await` before')
})

test('a helper that is missing or broken is named', () => {
  const files = {
    'lessons/a.md': lesson(cell('1', "import { a } from './_none.ts'")),
    'lessons/b.md': lesson(cell("import { b } from './_b.ts'")),
    'lessons/_b.ts': 'export const b = = 1\n',
    'lessons/c.md': lesson(cell("import c from 'not-installed'")),
    'lessons/d.md': lesson(cell("const rows = await readCsv('none.csv')")),
  }
  expect(said(files)).toMatchInlineSnapshot(`
    "lessons/a.md:3:1: error: \`./_none.ts\` cannot be found.
        3 | import { a } from './_none.ts'
          | ^^^^^^
      fix: Check the path and its letter case. It starts from the folder of the file that imports.

    lessons/_b.ts:1:18: error: Unexpected "=".
        1 | export const b = = 1
          |                  ^
      lessons/b.md:2:1: reached from here
        2 | import { b } from './_b.ts'
          | ^^^^^^
      fix: Correct the imported file at this place.

    lessons/c.md:2:1: error: \`not-installed\` cannot be found.
        2 | import c from 'not-installed'
          | ^^^^^^
      fix: Install it with \`npm install not-installed\` or, if it is a file of yours, start the path with \`./\`.

    lessons/d.md:2:20: error: \`none.csv\` cannot be read: there is no such file.
        2 | const rows = await readCsv('none.csv')
          |                    ^^^^^^^
      fix: Paths start from the lesson's own folder. Check the name and its letter case."
  `)
})

test('lessons that wait their turn have their faults placed alike', () => {
  const source = lesson(cell('namespace N { export const n = 1 }'), cell('const n: number = N.n'))
  const faulty = lesson(cell('const n: number = 1'), cell("const n: 2 = 2; claim('Odd', n % 2 === 1)"))
  const files = Array.from({ length: 12 }, (_, index) => [`lessons/l${index}.md`, index % 2 ? faulty : source])
  const places = said(Object.fromEntries(files)).match(/(?<=\.md):\d+:\d+: error/g)
  expect(places).toEqual(Array(6).fill(':6:17: error'))
})

test('every false claim is reported', () => {
  expect(said(lesson(cell("claim('One', false)", "claim('Two', 1 > 2)")))).toMatchInlineSnapshot(`
    "lessons/a.md:2:1: error: This claim is false: "One"
        2 | claim('One', false)
          | ^^^^^
      fix: The results no longer support it. Fix the code, or change the claim and the prose that relies on it.

    lessons/a.md:3:1: error: This claim is false: "Two"
        3 | claim('Two', 1 > 2)
          | ^^^^^
      fix: The results no longer support it. Fix the code, or change the claim and the prose that relies on it."
  `)
})

test('a wrong config is named at its line', () => {
  const config = (text) => said({ 'lessons/a.md': '# A\n', 'showwork.config.ts': text })
  expect(config("export default {\n  titel: 'T',\n  timeout: '5',\n}\n")).toMatchInlineSnapshot(`
    "showwork.config.ts:2:3: error: The config has no setting \`titel\`.
        2 |   titel: 'T',
          |   ^^^^^
      fix: Did you mean \`title\`?

    showwork.config.ts:3:3: error: \`timeout\` must be a number of seconds above zero, but it is the text "5".
        3 |   timeout: '5',
          |   ^^^^^^^
      fix: Write it like \`timeout: 300\`."
  `)
  expect(config('const none: any = null\nexport default { title: none.title }\n')).toMatchInlineSnapshot(`
    "showwork.config.ts:2:30: error: The config threw TypeError: Cannot read properties of null (reading 'title')
        2 | export default { title: none.title }
          |                              ^^^^^
      fix: Fix the code at this place."
  `)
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
      cell(
        "console.log(new Error('plain'), { inner: new TypeError('deep') }, new Error('s').stack)",
        'console.log(process.cwd(), import.meta.url)',
      ),
      cell('//| error: true', "import fs from 'node:fs'", "fs.readFileSync(process.cwd() + '/none')"),
    ),
  ).build()
  expect(project.snapshot().outputs).toMatchInlineSnapshot(`
    [
      {
        "text": "[Error: plain] { inner: [TypeError: deep] } Error: s
    lessons lessons/a.md
    ",
      },
      {
        "error": "Error: ENOENT: no such file or directory, open 'lessons/none'",
      },
    ]
  `)
})

test.each([
  [['bild']],
  [[]],
  [['build', '--jobs', '0']],
  [['build', '--what']],
  [['build', '--shard', '3/2']],
  [['build', '--out', 'lessons/x']],
  [['build', '--out', '.']],
  [['build', 'extra']],
])('%j is a wrong call', (args) => {
  const { status, stderr } = new Project('# A\n').run(args)
  expect([status, stderr]).toEqual([2, expect.stringMatching(/^showwork: /)])
})

test.each([
  ['{ a: 1, b: 2 }', 'To show an object, put it in parentheses'],
  ['const a = 1\n{\n  a: 1,\n  b: 2,\n}', 'To show an object, put it in parentheses'],
  ["await fetch('marks.csv')", 'use `await readCsv(path)`'],
  ["FileAttachment('marks.csv')", 'with `await readCsv(path)`'],
  ['display(1)', 'use `console.log`, `figure` or `table`'],
])('a habit from other tools gets its own remedy: %s', (code, remedy) => {
  expect(said(cell(code))).toContain(remedy)
})

test('a cell that ends with unfinished work is told to await it', () => {
  const project = new Project(lesson(cell('new Promise((done) => setTimeout(done, 5000))'), cell('Promise.resolve(1)')))
  expect(project.succeeds(['build']).stderr.match(/a\.md:\d+.*/g)).toEqual([
    expect.stringMatching(/^a.md:2:.*This cell ends with a promise that has not settled/),
  ])
})

test.each([
  [
    'a helper in another encoding',
    { 'lessons/a.md': cell("import './h.ts'"), 'lessons/h.ts': Buffer.from('"café"', 'latin1') },
    'lessons/h.ts is not UTF-8 text',
  ],
  [
    'a config in another encoding',
    { 'lessons/a.md': '', 'showwork.config.ts': Buffer.from('\ufeffexport default {}', 'utf16le') },
    'is not UTF-8 text',
  ],
  [
    'a sum of 2,000 terms',
    cell(`const sum = ${Array(2000).fill('Math.PI').join(' +\n')}`),
    'too long or too deeply nested',
  ],
  [
    'a sparse table',
    cell("table(Array.from({ length: 20000 }, (_, n) => ({ ['k' + n]: n })))"),
    'more than 1 MB of output',
  ],
])('%s is refused with its cause', (_, files, cause) => {
  expect(said(files)).toContain(cause)
})

test.each([
  ["const fail = () => { throw 'oops' }", 'fail()', 2],
  ["const no = new Promise((_, reject) => setTimeout(reject, 0, 'oops'))", 'await no', 3],
])('a thrown value that is not an Error has its line: %s', (first, second, line) => {
  expect(said(lesson(cell(first, second)))).toMatch(new RegExp(`^lessons/a.md:${line}:\\d+: error: Uncaught 'oops'`))
})
