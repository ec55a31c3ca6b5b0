import { expect, test } from 'vitest'
import { html, render, value } from '../render/render.ts'
import { cell, fence } from '../support/markdown.ts'
import { Project } from '../support/project.ts'
import { faults } from './read.ts'

const times = (count, piece) => Array.from({ length: count }, (_, index) => piece(index)).join('')

test('a table of 2.6 MB is refused within a small heap', () => {
  const project = new Project(`| n | a | b |\n|-|-|-|\n${times(150_000, (n) => `| ${n} | a | b |\n`)}`)
  expect(project.fails(['build'], { NODE_OPTIONS: '--max-old-space-size=700' })).toMatch(
    /lessons\/a\.md:\d+:1: error: .*limit on markup.*150,000 table cells/,
  )
})

test.each([
  ['one wide row', `${'a|'.repeat(300_000)}\n${'-|'.repeat(300_000)}`, 'limit on markup'],
  [
    'short rows under a wide header',
    `${'a|'.repeat(1000)}\n${'-|'.repeat(1000)}\n${'b\n'.repeat(1000)}`,
    'limit on markup',
  ],
  ['escapes', '\\.'.repeat(900_000), 'limit on markup'],
  ['a long address, often repeated', `[a]: data:,${'a'.repeat(50_000)}\n\n${'[a]\n\n'.repeat(500)}`, 'more than 20 MB'],
])('%s: refused at a stated limit', async (_, text, message) => {
  expect(await faults(text)).toEqual([expect.stringContaining(message)])
})

test('a formula has a limit', async () => {
  expect((await render(`$$\n${'x+'.repeat(60_000)}1\n$$`)).faults).toEqual([
    expect.stringContaining('100,000 characters'),
  ])
})

test('marks in a fence or in HTML do not count, and a long lesson finds its definitions', async () => {
  const marks = `${'|'.repeat(999)}\n`.repeat(300)
  const page = await html(
    `[a] b[^c] [d]\n\n${fence('text', marks)}\n\n<pre>\n${marks}</pre>\n\n[a]: https://a.org\n\n[^c]: C`,
  )
  expect(page).toMatch(/^<p><a href="https:\/\/a.org">a<\/a> b<sup>.*<\/sup> \[d\]<\/p>/)
})

test.each([
  ['one formula', `$${'\\long'.repeat(500)}$`],
  ['an argument', `$\\def\\many#1{${'#1'.repeat(500)}}\\many{${'x'.repeat(2000)}}$`],
  ['many formulas', '$\\gdef\\drop#1{}$ '.concat('$\\expandafter\\drop\\long$\n\n'.repeat(1000))],
])('macros that expand too far in %s are refused once', async (_, text) => {
  expect((await render(`$\\gdef\\long{{${'x'.repeat(2000)}}}$\n\n${text}`)).faults).toEqual([
    expect.stringContaining('macros expand past the limit'),
  ])
})

test('a long value that is quoted too often is refused once', async () => {
  const { faults } = await render(`${'{{a}} '.repeat(5000)}\n\n${cell('1')}`, [[value('a', 'x'.repeat(200_000))]])
  expect(faults).toEqual([expect.stringContaining('more than 20 MB of values')])
})
