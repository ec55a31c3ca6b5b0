import fc from 'fast-check'
import { expect, test } from 'vitest'
import { placeInCell } from '../../build/lesson/places.ts'
import { cell, fence, lesson } from '../support/markdown.ts'
import { faults, read } from './read.ts'

const cells = async (text) => {
  const result = await read(text)
  expect(result.diagnostics).toEqual([])
  return result.lesson.cells
}

test.each([
  'ts',
  'TypeScript',
  '{ts}',
  '{typescript}',
  'ts title="wrong file.ts"',
  'ts{1,3}',
  'ts:x.ts',
  'ts showLineNumbers',
  ' ts \t',
])('a fence with %j is a cell', async (info) =>
  expect(await cells(fence(info, '1'))).toMatchObject([{ code: '1', run: 0 }]),
)

test.each(['js', 'tsx', 'python', '', 'ts wrong', 'ts right', '{.ts}', 'tsv'])(
  'a fence with %j is not',
  async (info) => {
    expect(await cells(fence(info, '1'))).toEqual([])
  },
)

test('cells are found wherever they stand, and numbered if they run', async () => {
  const text = lesson(
    '- ```ts\n  a\n  ```',
    '> ```ts\n> //| eval: false\n> b\n> ```',
    `:::note\n${cell('c')}\n:::`,
    'Term\n: x\n\n  ```ts\n  d\n  ```',
  )
  expect((await cells(text)).map(({ code, run }) => [code, run])).toEqual([
    ['a', 0],
    ['b', undefined],
    ['c', 1],
    ['d', 2],
  ])
})

test('options are plain text to the end of the line', async () => {
  const [found] = await cells(
    cell('', '//| caption: Step 1: "count" # all  ', '// | echo:false', '//|code-fold: true', '', 'code'),
  )
  expect(found).toMatchObject({
    code: 'code',
    line: 7,
    options: { caption: 'Step 1: "count" # all', echo: false, codeFold: true },
  })
})

test.each([
  '// hide',
  '//HIDE ',
  '  //  Hide - answers',
  '// hide: setup',
  '// hide — plumbing',
  '//| label: a\n// hide',
])('%j hides a cell', async (line) => {
  expect(await cells(cell(line, 'x'))).toMatchObject([{ code: 'x', options: { include: false } }])
})

test.each(['// hide the labels', '// hidden layer', '// | a | b |'])('%j is only a comment', async (line) => {
  expect(await cells(cell(line, 'x'))).toMatchObject([{ code: `${line}\nx`, options: { include: true } }])
})

test.each([
  ['//| ecoh: false', '2:5 `ecoh` is not a cell option. Did you mean `echo`?'],
  ['//| fig-cap: x', '2:5 `fig-cap` is not a cell option. Give it to the figure: `figure(name, source, { caption })`.'],
  ['//| echo: False', '2:11 `echo` must be `true` or `false`, but it is `False`. Write `//| echo: false`.'],
  ['//| include false', '2:5 The option `include` needs a colon and a value. Write `//| include: false`.'],
  ['//| echo: false\n//| echo: true', '3:5 The option `echo` is set twice in this cell. Remove one of the two lines.'],
  ['//| label: a b', '2:12 `a b` cannot be a label. Use only letters, digits, `-` and `_`.'],
  [
    'x\n  //| echo: false',
    '3:3 This option stands below code, where it has no effect. Move it to the top of the cell, above any code or comment.',
  ],
])('%j is refused', async (lines, message) => expect(await faults(cell(lines))).toEqual([message]))

test.each([
  [
    '{ts, echo=FALSE}',
    "1:1 `echo` has no effect after the backticks. Make the cell's first line `//| echo: true` or `//| echo: false`.",
  ],
  ['ts hide', "1:1 `hide` has no effect after the backticks. Make the cell's first line `//| include: false`."],
  ['ts solutoin', '1:1 `solutoin` is not a kind of fence. Did you mean `solution`?'],
  [
    'ts starter',
    '1:1 A `starter` fence belongs in an exercise. Put it inside `::::exercise` … `::::`, or remove the word `starter`.',
  ],
])('a fence with %j is refused', async (info, message) => expect(await faults(fence(info, 'x'))).toEqual([message]))

test('labels differ by more than case', async () => {
  expect(await faults(lesson(cell('//| label: One'), cell('//| label: one')))).toEqual([
    '5:1 The label `one` is used twice. Give each cell its own label. Letter case does not tell labels apart.',
  ])
})

test('a cell that HTML would swallow is refused, and one in a comment is left out', async () => {
  expect(await faults(`<details>\n${cell('x')}\n</details>`)).toEqual([
    '2:1 This cell is part of the HTML above it, so it would be published as plain text. Leave a blank line between the HTML and this line.',
  ])
  expect(await cells(`<!--\n\n${cell('x')}\n\n-->`)).toEqual([])
  expect(await faults(lesson('<!-- later', cell('x')))).toEqual([
    '1:1 This comment is never closed. End it with `-->`.',
  ])
})

test('a place in a cell is the same character in the Markdown', async () => {
  const containers = fc.constantFrom(
    ['', ''],
    ['> ', '> '],
    ['>', '>'],
    ['- ', '  '],
    ['1.\t', '\t'],
    ['- ', '\t'],
    ['> - ', '>   '],
  )
  const property = fc.asyncProperty(
    containers,
    fc.constantFrom('', '  ', '\t', '\t\t'),
    fc.constantFrom('\n', '\r\n'),
    async ([first, rest], indent, end) => {
      const lines = ['```ts', '//| echo: false', 'one()', `${indent}two(§)`, '```'].map(
        (line, index) => (index ? rest : first) + line,
      )
      const { lesson } = await read(lines.join(end))
      const [found] = lesson.cells
      const { line, column } = placeInCell(lesson, found, 2, found.code.split('\n')[1].indexOf('§') + 1)
      expect(lines[line - 1][column - 1]).toBe('§')
    },
  )
  await fc.assert(property, { seed: 1 })
})

test.each([
  ['```python\n1\n\n```ts\n2\n```', '4:1 This cell is inside the fence that opens on line 1. Close that fence'],
  ['- ```ts\n  1\n\n  ```ts\n  2\n  ```', '4:3 This cell is inside the fence that opens on line 1.'],
  ['$$\nx\n\n```ts\n1\n```\n\n$$', '4:1 This cell is inside the formula that opens on line 1. End the formula'],
  ['Text\n\n    ```ts\n    // hide\n    1\n    ```', '3:5 This cell is indented so far that it would be published'],
  ['<div>\n- ```ts\n  1\n  ```\n</div>', '2:1 This cell is part of the HTML above it'],
  [fence('typscript', '// hide', '1'), '1:1 This fence asks to be hidden, but it is not a cell'],
  [fence('js', '//| label: a', '//| echo: false', '1'), '1:1 This fence asks to be hidden'],
  [
    cell('// Set-up', '// hide', '1'),
    "3:1 This line looks like an option, but it has no effect. Make the cell's first line `// hide`.",
  ],
  [cell('/* hide */', '1'), 'first line `// hide`.'],
  [cell('// echo: false', '1'), 'first line `//| echo: false`.'],
  [cell('#| include: false', '1'), 'first line `//| include: false`.'],
  [cell('// | output false', '1'), 'first line `//| output: false`.'],
  [cell('answer() //| echo: false'), '2:10 This option stands below code'],
  [cell("'`'", '//| echo: false', "'`'"), '3:1 This option stands below code'],
  ['[a](https://a.org/{{ n }})', '1:19 `{{ n }}` cannot stand in a URL.'],
  ['[a](b/{{ n }}.md)', '1:7 `{{ n }}` cannot stand in a URL.'],
])('the slip in %j publishes nothing', async (text, fault) => {
  expect(await faults(text)).toEqual([expect.stringContaining(fault)])
})

test.each([
  '````md\n```ts\n// hide\n```\n````',
  '    ```ts\n    1\n    ```',
  fence('{.ts}', '// hide'),
  fence('text', '//| echo: false'),
  cell('// hide the labels', '// hidden layer', '1'),
  cell('const shown = `', '//| echo: false', '`'),
  '`[a](b/{{ n }})` [https://a.org]({{ a + b }})',
])('%j is no slip', async (text) => expect(await faults(text)).toEqual([]))

test.each([
  '\u00a0```ts\n// hide\nconst a = 1\n\u00a0```',
  '``ts\n//| include: false\nconst a = 1\n``',
  'See: ```ts\n//| label: a\n//| echo: false\nconst a = 1\n```',
  '```ts\n// setup\n// hide - answers\nconst a = 1\n```',
  '```ts\n//｜ include: false\nconst a = 1\n```',
  '```\n//| include: false\nconst a = 1\n```',
  '```ts {.hidden}\nconst a = 1\n```',
])('a slip in hiding is refused: %j', async (text) => {
  expect(await faults(text)).toHaveLength(1)
})

test('a placeholder survives an editor that escapes underscores or puts in no-break spaces', async () => {
  const [paragraph] = (await read('{{my\\_key}}{{\u00a0n\u00a0}}')).lesson.tree.children
  expect(paragraph.children.map(({ key }) => key)).toEqual(['my_key', 'n'])
})

test('a lesson of too many lines is refused before it is parsed', async () => {
  expect(await faults('a\n'.repeat(500_001))).toEqual([expect.stringContaining('more than 500,000 lines')])
})
