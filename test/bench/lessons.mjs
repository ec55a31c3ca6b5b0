import { cell, frontMatter, lesson } from '../support/markdown.mjs'

const sentences = [
  'A cup of tea loses heat fastest while it is far warmer than the room.',
  'Each minute closes the same share of the gap, so the curve flattens as it goes.',
  'That is why the first sip can scald and the last is merely cool.',
  'A lid slows the loss, and a wide cup hastens it, but neither changes the shape.',
  'Read the chart from left to right and watch the steps shrink.',
  'The same law describes a battery running down and a drug leaving the blood.',
]

const paragraph = (index) => sentences.map((_, at) => sentences[(at + index) % sentences.length]).join(' ')

/** An everyday lesson: about 600 words, 6 cells, 8 values and 2 charts. `WORDS` and `NUMBER` mark where to edit. */
export function everydayLesson(index) {
  return lesson(
    frontMatter(`title: Cooling cup ${index}`),
    `${paragraph(index)} WORDS0`,
    cell(
      `const poured: number = ${80 + index / 100}`,
      'const room = 20',
      "record('poured', poured)",
      "record('room', room)",
    ),
    `${paragraph(index + 1)} It starts at {{poured}} in a room at {{room}}.`,
    cell(
      'const curve = Array.from({ length: 40 }, (_, minute) => ({ minute, degrees: room + (poured - room) * 0.93 ** minute }))',
      "record('final', curve[39].degrees + /* NUMBER */0, '.1f')",
    ),
    `## The curve\n\n${paragraph(index + 2)} It ends at {{final}}.`,
    cell("figure('curve', { marks: [Plot.lineY(curve, { x: 'minute', y: 'degrees' })] }, { alt: 'A falling curve' })"),
    paragraph(index + 3),
    cell(
      'const drops = curve.slice(1).map(({ minute, degrees }) => ({ minute, drop: curve[minute - 1].degrees - degrees }))',
      "record('first', drops[0].drop, '.2f')",
      "record('last', drops[38].drop, '.2f')",
    ),
    `## The drops\n\n${paragraph(index + 4)} They shrink from {{first}} to {{last}}.`,
    cell("figure('drops', { marks: [Plot.barY(drops, { x: 'minute', y: 'drop' })] }, { alt: 'Shrinking bars' })"),
    paragraph(index + 5),
    cell(
      'const lost: number = drops.reduce((sum, { drop }) => sum + drop, 0)',
      "record('lost', lost, '.1f')",
      "record('share', lost / (poured - room), '.0%')",
      "record('half', Math.log(0.5) / Math.log(0.93), '.1f')",
    ),
    `${paragraph(index + 6)} It loses {{lost}}, or {{share}}, half of it in {{half}} minutes.`,
  )
}

export function courseOf(count, make = everydayLesson) {
  return Object.fromEntries(Array.from({ length: count }, (_, index) => [`lessons/l${index}.md`, make(index)]))
}

/** Each takes a folder with a course, and a number that it has not had before. */
export const edits = {
  prose: (folder, n) => folder.write('lessons/l0.md', folder.read('lessons/l0.md').replace(/WORDS\d+/, `WORDS${n}`)),
  cell: (folder, n) =>
    folder.write('lessons/l0.md', folder.read('lessons/l0.md').replace(/NUMBER \*\/\d+/, `NUMBER */${n}`)),
}
