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

test.each([
  ['to read', '', ['page.js', 'theme.css']],
  ['with quizzes', quiz, ['done.js', 'theme.css', 'done.css']],
])(
  'in a course %s, a lesson of 600 words, six cells and two charts is at most 14 kB with all that it loads',
  (_, body, assets) => {
    const neighbours = Array.from({ length: 23 }, (_, i) => [`lessons/part-${i}.md`, `# Part ${i}\n\n${body}`])
    const project = new Project({ ...Object.fromEntries(neighbours), 'lessons/tea.md': cooling }).build()
    const page = project.page('tea')
    const linked = [...page.matchAll(/<(?:link|script)\b[^>]* (?:href|src)="([^"?]+)/g)].map(([, file]) => file)
    expect(linked).toEqual(['icon.svg', ...assets].map((name) => `_showwork/${name}`))
    const texts = [page, ...linked.map((file) => project.read(`site/${file}`))]
    expect(texts.join()).not.toMatch(/@import|@font-face/)
    expect(texts.reduce((sum, text) => sum + gzipSync(text).length, 0)).toBeLessThanOrEqual(14_000)
  },
)
