import fc from 'fast-check'
import { expect, test } from 'vitest'
import { joinLesson } from '../../build/join/join.ts'
import { referenceMark } from '../../build/join/marks.ts'
import { shownIn } from '../../build/join/results.ts'
import { read } from '../lesson/read.ts'
import { drawn, html, render, value } from '../render/render.ts'
import { cell, frontMatter, lesson } from '../support/markdown.ts'
import { Project } from '../support/project.ts'

const resultOf = (values = [], outputs = []) => ({ values, outputs, claims: [] })
const join = async (text, ...cells) => joinLesson((await read(text)).lesson, { cells })

const whole = lesson(
  frontMatter('description: It is {{n:.1f}}.'),
  '# The *$\\alpha$* of {{n}}',
  '$\\gdef\\rate{\\beta}$ [Next](b.md#end) ![](a.png)',
  ':::quiz\nIs $\\rate$ in @fig-f?\n\n- [x] Yes\n- [ ] No\n:::',
  cell('//| label: sum', 'x'),
)

test('the summary is complete before anything is rendered', async () => {
  const { summary, assets, diagnostics } = await join(whole, resultOf([value('n', 2)], [drawn('f', { caption: 'F' })]))
  expect(diagnostics).toEqual([])
  expect(summary).toMatchObject({
    title: 'The α of 2',
    description: 'It is 2.0.',
    anchors: ['sum', 'the-alpha-of-n', 'fig-f', summary.practice[0].id],
    links: [{ page: 'b', anchor: 'end' }],
    practice: [{ kind: 'quiz', title: `Is β in ${referenceMark({ label: 'fig-f', form: 'name', lang: 'en' })}?` }],
  })
  expect(assets).toMatchObject([{ source: 'lessons/a.png' }])
})

test('without results it has the anchors of the prose, and says what is missing by code', async () => {
  const { summary, diagnostics } = await join(whole)
  expect(summary.anchors).toEqual(['sum', 'the-alpha-of-n', summary.practice[0].id])
  expect(diagnostics.map(({ code }) => code)).toEqual(['unknown-key', 'unknown-key'])
})

test('joining changes neither the lesson nor the recording', async () => {
  const given = [(await read(whole)).lesson, { cells: [resultOf([value('n', 2)], [drawn('f', { caption: '{{n}}' })])] }]
  const before = JSON.stringify(given)
  await joinLesson(...given)
  expect(JSON.stringify(given)).toBe(before)
})

test('what is not on the page links to nothing and asks for no format', async () => {
  const unseen = '![](secret.png) {{n:.3f}}'
  const text = lesson(
    `| a |\n|-|\n| b | ${unseen} |`,
    `[^uncited]: ${unseen}`,
    cell('//| caption: {{n:.4f}}', '// hide'),
  )
  const { assets, formats } = await join(text, resultOf([value('n', 2)]))
  expect([assets, formats]).toEqual([[], []])
})

test('each figure is shown at most once', () => {
  const name = fc.constantFrom('f0', 'f1', 'f2', 'unknown').map((name) => ({ name }))
  const cells = fc.array(fc.record({ showsOutput: fc.boolean(), caption: fc.constantFrom(undefined, 'C') }), {
    maxLength: 4,
  })
  const lessons = fc.tuple(cells, fc.array(name, { maxLength: 4 })).chain(([cells, places]) => {
    const slots = [...cells.map(({ showsOutput }, run) => ({ showsOutput, run })), ...places]
    return fc.tuple(fc.constant(cells), fc.shuffledSubarray(slots, { minLength: slots.length }))
  })
  const property = fc.property(lessons, ([cells, slots]) => {
    const recording = { cells: cells.map(({ caption }, run) => resultOf([], [drawn(`f${run}`, { caption })])) }
    const figures = [...shownIn(slots, recording, (slot) => slot).values()].flatMap((shown) => shown?.outputs ?? [])
    const wanted = cells.flatMap(({ showsOutput }, run) =>
      showsOutput || slots.some(({ name }) => name === `f${run}`) ? `f${run}` : [],
    )
    expect(figures.map(({ name }) => name).sort()).toEqual(wanted)
  })
  fc.assert(property, { seed: 1, numRuns: 200 })
})

test("a formula in an image's alt text is kept, though the lesson has no other", async () => {
  const text = lesson('![The $\\alpha$ axis, to {{n}}](https://a.org/a.png)', cell('x'))
  expect(await html(text, [[value('n', 2)]])).toContain('alt="The α axis, to 2"')
})

test('a long value in a footnote that many closed blocks repeat is refused once, at its placeholder', async () => {
  const blocks = ':::details\nSee[^a]\n:::\n\n'.repeat(200)
  const { faults } = await render(lesson(blocks, '[^a]: {{a}}', cell('1')), [[value('a', 'x'.repeat(200_000))]])
  expect(faults).toEqual([expect.stringMatching(/^\d+:7 The placeholders up to here quote more than 20 MB of values/)])
})

test('a notebook carries a linked file that has no extension, as the site does', () => {
  const project = new Project({ 'lessons/a.md': '[Terms](LICENSE)', 'lessons/LICENSE': 'Free' })
  expect(project.succeeds(['export', 'lessons/a.md', '--to', 'ipynb']).stdout).toContain('a copy of lessons/LICENSE')
})

test('the diagnostics of one line come in the order of their columns, whichever stage finds them', async () => {
  const { diagnostics } = await render('$\\nosuch$ {{missing}} [a](#nowhere) {{lost}}')
  expect(diagnostics.map(({ code }) => code)).toEqual(['formula', 'unknown-key', 'broken-anchor', 'unknown-key'])
})
