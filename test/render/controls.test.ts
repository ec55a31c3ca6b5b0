import { expect, test } from 'vitest'
import { cell, frontMatter, lesson } from '../support/markdown.ts'
import { drawn, html, printed, render, value } from './render.ts'

const live = (...blocks) => lesson(frontMatter('interactive: true'), ...blocks)
const input = (key, control) => ({ ...value(key, control.initial), control })
const slider = (key) => input(key, { kind: 'slider', initial: 1, min: 0, max: 2, step: 1 })
const hidden = cell('// hide', '1')

/** The groups, rows, paragraphs and figures of a page, in order. */
const layout = (markup) =>
  [
    ...markup.matchAll(
      /<div>(?!<dt)|class="(controls[^"]*|input seed|outputs)"|id="input-(\w+)"|<(p|figure|h2)(?! class)\b/g,
    ),
  ]
    .map(([whole, ...names]) => names.find(Boolean) ?? whole)
    .join(', ')

test.each([
  [['::input[a]', '::input[b]', 'Text.', '::figure[f]', 'More.'], '<div>, controls pinned, a, b, p, figure, p'],
  [['::input[a]', 'Text.', '::input[b]', '::figure[f]'], 'controls, a, p, <div>, controls pinned, b, figure'],
  [['::input[a]', '::input[b]', '## Next', '::figure[f]'], 'controls, a, b, h2, figure'],
  [['::input[a]', '::input[b]', '<section>', '::figure[f]', '</section>'], 'controls, a, b, figure'],
])('neighbours form a group, which stays beside the next figure of its section: %j', async (blocks, expected) => {
  const results = [[slider('a'), slider('b'), drawn('f', { alt: 'F' })]]
  expect(layout(await html(live(...blocks, hidden), results))).toBe(expected)
})

test('the controls of a cell stand above its output, and the seed with the first output that it can change', async () => {
  const results = [[printed('a')], [], [slider('a'), drawn('f', { alt: 'F' })]]
  const markup = await html(live(cell('1'), cell('2'), cell('3')), results, { firstDraw: 1 })
  expect(layout(markup)).toBe('outputs, outputs, controls pinned, a, input seed, outputs, figure')
})

test('the seed of a hidden cell joins the first controls, and a lesson that cannot run has none', async () => {
  const markup = await html(live('::input[a]', 'Text.', hidden), [[slider('a')]], { firstDraw: 0 })
  expect(layout(markup)).toBe('controls, a, input seed, p')
  expect(await html(lesson(cell('1')), [[printed('a')]], { firstDraw: 0 })).not.toContain('seed')
})

test.each([[[]], [[() => () => {}]]])('texts stay text and out of search, with plugins %j', async (rehypePlugins) => {
  const evil = '"><script>'
  const results = [
    [
      input('a', { kind: 'text', initial: `</textarea>\n${evil}`, label: evil }),
      input('b', { kind: 'choice', initial: evil, options: [evil, 'other'] }),
    ],
  ]
  const page = await render(live('::input[a]', '::input[b]', 'Text.', hidden), results, { rehypePlugins })
  expect(page.html.replace(/="[^"]*"/g, '').match(/<script|<\/textarea|<input/g)).toEqual([
    '</textarea',
    '<input',
    '<input',
  ])
  expect(page.sections.map(({ text }) => text)).toEqual(['Text.'])
})
