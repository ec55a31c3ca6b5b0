import fc from 'fast-check'
import { expect, test } from 'vitest'
import { render } from '../render/render.ts'
import { cell, fence, frontMatter, lesson } from '../support/markdown.ts'
import { faults, read } from './read.ts'

test.each([
  [':::hidden\nx\n:::', '1:1 `:::hidden` hides nothing here, so the text would be published. To keep it off the page'],
  [':::warnign\nx\n:::', '1:1 `:::warnign` is not a kind of block. Did you mean `:::warning`?'],
  [
    ':::note\nx',
    '1:1 The `:::note` block is never closed. End it with a line `:::`, indented as this one is. After raw HTML, leave a blank line first.',
  ],
  ['::::note\n:::tip\nx\n::::', '2:1 The `:::tip` block is never closed.'],
  [
    'x\n\n:::',
    '3:1 This `:::` closes no block. Remove it, or indent it exactly as far as the line that opens its block.',
  ],
  [
    ':::tip[Be] brief\nx\n:::',
    '1:1 A block opens with its name, a title and attributes; nothing else. Write `:::tip`, `:::tip[Title]` or',
  ],
  ['::figur[a]', '1:1 `::figur` is not known. Did you mean `::figure`?'],
  ['::figure[a] below', '1:1 `::figure` takes the name of a figure and nothing else.'],
  ['<div>\n:::note\nx\n:::\n</div>', '2:1 This block is part of the HTML above it'],
  ['$$\nx', '1:1 This formula is never closed. End it with `$$`, or write `\\$\\$` for two dollar signs.'],
  [
    ':::quiz\nWhich?\n:::',
    '1:1 This quiz has no choices. List them as `- [ ] A wrong answer` and `- [x] The right answer`, or ask for a number',
  ],
  [':::quiz\n- [ ] a\n- [ ] b\n:::', '1:1 This quiz has no right answer. Mark at least one choice with `- [x]`.'],
  [':::quiz\n- [x] a\n:::', '1:1 This quiz has only one choice.'],
  [':::quiz\n- [x] a\n- [] b\n:::', '3:1 This choice has no box.'],
  [':::quiz\n- [x] a\n- [ ] b\n* [ ] c\n:::', '4:1 This quiz has a second list of choices.'],
])('%j is refused', async (text, message) => expect(await faults(text)).toEqual([expect.stringContaining(message)]))

const exercise = (...blocks) => ['::::exercise', ...blocks, '::::'].join('\n')
const parts = ['starter', 'solution', 'check'].map((role) => fence(`ts ${role}`, role))
const interactive = frontMatter('interactive: true')

test("an exercise's cells have roles, and are not part of the lesson's program", async () => {
  const { lesson: found, diagnostics } = await read(
    lesson(interactive, exercise(...parts), cell('a'), exercise(...parts)),
  )
  expect(diagnostics).toEqual([])
  expect(
    found.cells.map(({ exercise, run }) => (exercise ? `${exercise.index} ${exercise.role} ${run}` : run)),
  ).toEqual([
    ...['0 starter undefined', '0 solution undefined', '0 check undefined', 0],
    ...['1 starter undefined', '1 solution undefined', '1 check undefined'],
  ])
})

test('an exercise needs an interactive lesson, one fence of each role, and no other cell', async () => {
  expect(await faults(exercise(parts[0], parts[0], parts[1], cell('x')))).toEqual([
    expect.stringContaining(
      '1:1 An exercise with a starter needs an interactive lesson. Add `interactive: true` to the front matter.',
    ),
    '1:1 This exercise has 2 `starter` fences. Join them into one.',
    '1:1 This exercise has no check. Add a fence `ts check` inside it.',
    expect.stringContaining('11:1 This cell is inside an exercise but has no role in it.'),
  ])
})

test.each([
  ['quotes', `${'>'.repeat(100_000)} a`, 'nested too deeply'],
  ['lists', `${'- '.repeat(100_000)}a`, 'nested too deeply'],
  [
    'indented lists',
    Array.from({ length: 300 }, (_, depth) => `${'  '.repeat(depth)}- a`).join('\n'),
    'nested too deeply',
  ],
  ['blocks', ':::note\n'.repeat(5000), 'nested too deeply'],
  ['emphasis', `${'*'.repeat(600)}a${'*'.repeat(600)}`, 'nested too deeply'],
  ['brackets', '['.repeat(100_000) + ']'.repeat(100_000), 'more than 2000 brackets'],
  ['lazy lines', `> a\n${'b\n'.repeat(100_000)}`, 'More than 500 lines in a row'],
])('absurd %s are refused', async (_, text, message) =>
  expect(await faults(text)).toEqual([expect.stringContaining(message)]),
)

test('the limits leave code and pasted SVG alone', async () => {
  expect(
    await faults(lesson(cell('['.repeat(5000), '>'.repeat(5000)), `a <svg>${'<path/>'.repeat(5000)}</svg>`)),
  ).toEqual([])
})

test('any jumble of the syntax gives a page or diagnostics, and never a crash', async () => {
  const pieces = [
    ...[
      '\n',
      '\n',
      '\n\n',
      ' ',
      '  ',
      '\t',
      'a',
      '# ',
      '- ',
      '1. ',
      '> ',
      ': ',
      '- [x] ',
      '|',
      '|-|',
      '---',
      '*',
      '_',
      '`',
      '\\',
      '[',
      ']',
      '(a)',
      '!',
      '[^n]',
      '[^n]: ',
    ],
    ...[
      ':::',
      ':::note',
      ':::quiz',
      ':::predict',
      '::::exercise',
      '::figure[f]',
      '@fig-',
      '$',
      '$$',
      '{{',
      '}}',
      '{{k}}',
      '[hi] ',
      '[!NOTE]',
    ],
    ...['```ts', '```ts wrong', '```', '//| ', '// <1>', '<div>', '<a href="', '">', '<!--', '-->', '<svg>', 'www.a.b'],
  ]
  const property = fc.asyncProperty(
    fc.array(fc.constantFrom(...pieces), { maxLength: 30, size: 'max' }),
    async (parts) => {
      const { faults } = await render(`${frontMatter('languages: [en, hi]')}\n${parts.join('')}`)
      for (const fault of faults) expect(fault).toMatch(/^\d+:\d+ /)
    },
  )
  await fc.assert(property, { seed: 1, numRuns: 500 })
})

test('a block after a colon that has no term is still a block', async () => {
  const { lesson: found, diagnostics } = await read(': :::note\n  Text\n  :::')
  expect(diagnostics).toEqual([])
  expect(found.tree.children.map(({ type }) => type)).toEqual(['paragraph', 'containerDirective'])
})
