import { gzipSync } from 'node:zlib'
import { expect, test } from 'vitest'
import { quiz } from '../learner/lessons.ts'
import { cell, frontMatter, lesson } from '../support/markdown.ts'
import { Project } from '../support/project.ts'

const vocabulary =
  `a cup of tea cools fast at first and then ever more slowly since the gap to room is what drives loss we
measure it each minute plot every reading ask why curve flattens near end`.split(/\s+/)

/** 85 words in no repeating order, which compression would flatter. */
function prose(seed, ...keys) {
  const words = Array.from({ length: 85 }, (_, i) =>
    vocabulary.at(Math.abs(Math.sin(seed * 100 + i) * 1e6) % vocabulary.length),
  )
  return `${words.join(' ')} ${keys.map((key) => `{{${key}}}`).join(' and ')}.`
}

const cooling = lesson(
  frontMatter('title: How tea cools'),
  prose(1),
  cell('const room: number = 21', 'const loss = 0.0713', "record('room', room)", "record('loss', loss, '.1%')"),
  prose(2, 'room', 'loss'),
  cell(
    'const cup = Array.from({ length: 40 }, (_, minute) => ({ minute, heat: room + 70 * (1 - loss) ** minute + Math.cos(minute) }))',
    "record('final', cup[39].heat, '.1f')",
  ),
  '## Readings',
  prose(3, 'final'),
  cell(
    'const average = (list: number[]): number => list.reduce((sum, each) => sum + each, 0) / list.length',
    "record('typical', average(cup.map((row) => row.heat)), '.1f')",
    "record('half_life', Math.log(0.5) / Math.log(1 - loss), '.1f')",
  ),
  prose(4, 'typical', 'half_life'),
  cell("figure('heat', { marks: [Plot.lineY(cup, { x: 'minute', y: 'heat' })] }, { alt: 'The tea cools.' })"),
  '## Drops',
  prose(5),
  cell(
    'const drops = cup.map(({ minute, heat }) => ({ minute, drop: heat * loss }))',
    'const sizes: number[] = drops.map((row) => row.drop)',
    "record('largest', Math.max(...sizes), '.2f')",
    "record('smallest', Math.min(...sizes), '.2f')",
    "record('in_all', sizes.reduce((sum, each) => sum + each, 0), '.1f')",
  ),
  prose(6, 'largest', 'smallest'),
  cell("figure('drops', { marks: [Plot.barY(drops, { x: 'minute', y: 'drop' })] }, { alt: 'Drops shrink.' })"),
  prose(7, 'in_all'),
)

const neighbours = (body) =>
  Object.fromEntries(Array.from({ length: 23 }, (_, i) => [`lessons/part-${i}.md`, `# Part ${i}\n\n${body}`]))

/** The gzipped size of a page and all that it loads, which must be `assets`. */
function weightOf(project, id, assets) {
  const page = project.page(id)
  const linked = [...page.matchAll(/<(?:link|script)\b[^>]* (?:href|src)="([^"?]+)/g)].map(([, file]) => file)
  expect(linked).toEqual(['icon.svg', ...assets].map((name) => `_showwork/${name}`))
  const texts = [page, ...linked.map((file) => project.read(`site/${file}`))]
  expect(texts.join()).not.toMatch(/@import|@font-face/)
  return texts.reduce((sum, text) => sum + gzipSync(text).length, 0)
}

test.each([
  ['to read', '', ['page.js', 'theme.css', 'figure.css']],
  ['with quizzes', quiz, ['done.js', 'done.css', 'figure.css']],
])(
  'in a course %s, a lesson of 600 words, six cells and two charts is at most 14 kB with all that it loads',
  (_, body, assets) => {
    const project = new Project({ ...neighbours(body), 'lessons/tea.md': cooling }).build()
    expect(weightOf(project, 'tea', assets)).toBeLessThanOrEqual(14_000)
  },
)

test('with two sliders and a seed it is at most 22 kB before a touch, and without them it loads nothing of theirs', () => {
  const live = cooling.replace('title:', 'interactive: true\ntitle:')
  const moving = live
    .replace('= 21', "= input('room', 21, { min: 0, max: 40, step: 1, label: 'The room' })")
    .replace('= 0.0713', "= input('loss', 0.07, { min: 0.01, max: 0.2, step: 0.01, format: '.0%', label: 'Loss' })")
    .replace(/^record\('(?:room|loss)'.*\n/gm, '')
    .replace('Math.cos(minute)', 'Math.random()')
  const project = new Project({ ...neighbours(''), 'lessons/live.md': live, 'lessons/tea.md': moving }).build()
  expect(weightOf(project, 'tea', ['controls.js', 'controls.css'])).toBeLessThanOrEqual(22_000)
  expect(weightOf(project, 'live', ['work.js', 'work.css', 'figure.css'])).toBeLessThanOrEqual(19_000)
  expect(project.page('live')).not.toContain('"input')
})
