import { expect, test } from 'vitest'
import { controlOf } from '../../build/executor/kit/input.ts'
import { joinLesson } from '../../build/join/join.ts'
import { walk } from '../../build/lesson/nodes.ts'
import { faults, read, said } from '../lesson/read.ts'
import { value } from '../render/render.ts'
import { cell, fence, frontMatter, lesson } from '../support/markdown.ts'
import { Project } from '../support/project.ts'

const live = (...blocks) => lesson(frontMatter('interactive: true', 'languages: [en, hi]'), ...blocks)
const asked = (key) => ({ ...value(key, 3), control: controlOf(key, 3, { min: 1, max: 9 }) })
const call = "const n = input('n', 3, { min: 1, max: 9 })"

/** Each of `values` is what one cell recorded. */
async function join(text, ...values) {
  const parsed = await read(text)
  expect(parsed.diagnostics).toEqual([])
  const joined = await joinLesson(parsed.lesson, {
    cells: values.map((each) => ({ values: each, outputs: [], claims: [] })),
  })
  return { ...joined, errors: said(joined.diagnostics) }
}

test.each(['//| echo: false', '//| output: false', '//| code-fold: true'])(
  'a control stands under a cell with %s',
  async (option) => {
    const { inputs, errors } = await join(live(cell(option, call)), [asked('n')])
    expect(errors).toEqual([])
    expect(inputs.get('n')).toMatchObject({ id: 'input-n', place: undefined, cell: { id: 'cell-1' } })
  },
)

test.each(['// hide\n// a comment', '//| echo: false\n//| output: false'])(
  "a hidden cell's control must be placed",
  async (options) => {
    expect((await join(live(cell(options, call)), [asked('n')])).errors).toEqual([
      '9:17 The input `n` has no control on the page, since its cell is hidden. Place it with a line `::input[n]`.',
    ])
    const placed = await join(live('{{n}}', '::input[n]', cell(options, call)), [asked('n')])
    expect(placed.errors).toEqual([])
    expect(placed.cells[0].id).toBeUndefined()
    expect([...placed.quotes.values()]).toMatchObject([{ href: '#input-n' }])
  },
)

test.each([
  ['a list', '- One\n\n  ::input[_n_]'],
  ['a quote', '> ::input[ _n_ ]'],
  ['a block', ':::details[More]\n::input[\\_n\\_]\n:::'],
  ['a footnote', 'See[^a].\n\n[^a]: This.\n\n    ::input[_n_]'],
  ['the line below a paragraph', 'Text\n::INPUT[_n_]'],
])('a control can be placed in %s', async (_, prose) => {
  const { inputs, errors } = await join(live(prose, cell('// hide', 'x')), [asked('_n_')])
  expect(errors).toEqual([])
  expect(inputs.get('_n_').place).toBeDefined()
})

test.each([
  ['::input[rat]', 'No cell makes an input `rat`. Did you mean `::input[rate]`?'],
  ['::input[total]', '`total` is a recorded value, and not an input.'],
  ['::input[rate]\n::input[rate]', '7:1 The input `rate` is already placed, on line 6.'],
  ['- One\n- [hi] एक\n\n  ::input[rate]', 'would be shown in only one language'],
])('%j is an error', async (prose, message) => {
  const { errors } = await join(live(prose, cell('x')), [asked('rate'), value('total', 1)])
  expect(errors).toEqual([expect.stringContaining(message)])
})

test.each([
  '::input[]',
  '::input[n]{label=N}',
  '::input[n] Dice',
  '::input n',
  'Set ::input[n] now.',
  ':::input[n]\n:::',
  '::inptu[n]',
])('%j is not how to place a control', async (prose) => {
  expect(await faults(live(prose))).toEqual([expect.stringMatching(/^6:\d+ .*`::input(\[key\])?`/)])
})

test('prose may still speak of it', async () => {
  expect(await faults(live('`::input[n]`, \\::input[n], std::input[0] and\n::input-placeholder'))).toEqual([])
})

test('a plugin may claim the name, and otherwise leaves it', async () => {
  const claim = () => (tree) =>
    walk(tree, (node) => {
      if (node.attributes?.type) node.data = { hName: 'input' }
    })
  const { lesson: parsed, diagnostics } = await read(live('::input[a]{type=text}', '::input[_b_]'), {
    remarkPlugins: [claim],
  })
  expect(diagnostics).toEqual([])
  expect(parsed.tree.children).toMatchObject([{ type: 'leafDirective' }, { type: 'inputPlace', key: '_b_' }])
})

test('an input is not output: it is not listed, and a prediction covers the next cell', async () => {
  const { cells } = await join(
    live(':::predict\nHow many?\n:::', cell(call), cell('x')),
    [asked('n')],
    [value('most', 1)],
  )
  expect(cells.map(({ shown, coveredBy }) => [shown.values.length, Boolean(coveredBy)])).toEqual([
    [0, false],
    [1, true],
  ])
})

test('without `interactive` the error is at the call', async () => {
  const text = lesson(cell('const ask = () => input(', "  'n', 3, { min: 1, max: 9 })"), cell('ask()'))
  const { errors } = await join(text, [], [asked('n')])
  expect(errors).toEqual([
    expect.stringMatching(/^3:3 The input `n` needs an interactive lesson. Add `interactive: true`/),
  ])
})

test.each([
  ['a comment', ["// input('n', 3)", "/* input('n', 3) */ input('n', 3)"], '3:27'],
  ['a string', [`console.log("input('n')", 'https://a.org', input('n', 3))`], '2:50'],
  ['a computed key', ["input('m', 3)", 'input(key, 3)'], '3:1'],
])('the call is found in spite of %s', async (_, lines, place) => {
  const { errors } = await join(lesson(cell(...lines)), [asked('n')])
  expect(errors).toEqual([expect.stringContaining(`${place} The input`)])
})

test('a line `::input` is told why its call did not run, unless that is only a comment', async () => {
  const unrun = await join(live('::input[n]', cell('//| eval: false', call)))
  expect(unrun.errors).toEqual([expect.stringContaining('Remove `//| eval: false`')])
  const commented = await join(live('::input[n]\n\n{{n}}', cell(`// ${call}`)), [])
  expect(commented.diagnostics.map(({ notes = [] }) => notes)).toEqual([[], []])
})

test('a helper can make an input, and other lessons get defaults', () => {
  const project = new Project({
    'lessons/ask.ts': "import { input } from 'showwork'\nexport const ask = () => input('n', 3, { min: 1, max: 9 })\n",
    'lessons/_prepare.md': cell("export const size = input('size', 'L', { options: ['S', 'L'] })"),
    'lessons/a.md': live(cell("import { ask } from './ask.ts'", 'export const most = 6 * ask()')),
    'lessons/b.md': lesson(
      '{{a.md#n}} {{both}}',
      cell("import { most } from './a.md'", "import { size } from './_prepare.md'", "record('both', size + most)"),
    ),
  }).build()
  expect([project.values('a'), project.values('b')]).toEqual([{ n: '3' }, { both: 'L18', 'a.md#n': '3' }])
  expect(project.page('b')).not.toContain('slider')
  project.succeeds(['check'])
})

test('an exercise can use an input, and cannot make one', () => {
  const check = fence('ts check', "claim('Doubled', twice === 2 * n)")
  const exercise = (solution) => [
    ':::exercise',
    fence('ts starter', 'const twice = 0'),
    fence('ts solution', solution),
    check,
    ':::',
  ]
  new Project(live(cell(call), ...exercise('const twice = 2 * n'))).build()
  const refused = new Project(live(cell(call), ...exercise("const twice = input('m', 6, { options: [6] })"))).fails()
  expect(refused).toContain('lessons/a.md:17:21: error: The input `m` is made in an exercise.')
})
