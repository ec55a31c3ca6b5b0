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

/** Few words, and four charts of 150 rows. */
export function chartLesson(index) {
  const charts = {
    dots: "Plot.dot(rows, { x: 'minute', y: 'degrees', fill: 'cup' })",
    lines: "Plot.lineY(rows, { x: 'minute', y: 'degrees', stroke: 'cup' }), Plot.ruleY([20])",
    bins: "Plot.rectY(rows, Plot.binX({ y: 'count' }, { x: 'degrees' }))",
    area: "Plot.areaY(rows.slice(0, 50), { x: 'minute', y: 'degrees' })",
  }
  return lesson(
    frontMatter(`title: Three cups ${index}`),
    cell(
      "const rows = ['tin', 'clay', 'glass'].flatMap((cup: string, kind: number) =>",
      `  Array.from({ length: 50 }, (_, minute) => ({ cup, minute, degrees: 20 + ${60 + index / 100} * (0.9 + kind / 40) ** minute })))`,
    ),
    ...Object.entries(charts).flatMap(([name, marks], at) => [
      sentences[at],
      cell(`figure('${name}', { marks: [${marks}] }, { alt: 'Three cups cool' })`),
    ]),
  )
}

/** Ten typed functions of ten lines, and one chart. */
export function codeLesson(index) {
  const step = (n) => [
    `${sentences[n % sentences.length]} This cup ends at {{end${n}}}.`,
    cell(
      `function cool${n}(degrees: number, seconds: number): number[] {`,
      '  const readings: number[] = [degrees]',
      '  for (let second = 1; second < seconds; second++) {',
      `    const gap = readings[second - 1] - ${18 + n}`,
      '    readings.push(readings[second - 1] - (second % 60 < 5 ? gap / 400 : gap / 900))',
      '  }',
      '  return readings',
      '}',
      `const cup${n} = cool${n}(${80 + index / 100}, 1800)`,
      `record('end${n}', cup${n}[1799], '.2f')`,
    ),
  ]
  return lesson(
    frontMatter(`title: Ten cups ${index}`),
    ...Array.from({ length: 10 }, (_, n) => step(n)).flat(),
    cell("figure('first', { marks: [Plot.lineY(cup0.slice(0, 200))] }, { alt: 'A falling curve' })"),
  )
}

/** About 1,200 words with emphasis, links, lists, quotes and tables, and one chart. */
export function essay(index) {
  const marked = (at) =>
    paragraph(index + at)
      .replace('tea', '**tea**')
      .replace('gap', '`gap`')
      .replace('first sip', '*first sip*')
      .replace('battery', `[battery](https://example.org/${at})`)
      .replaceAll('. A', '.\nA')
  const rows = [1, 2, 3, 4].map((minute) => `| ${minute} | with a lid | ${index + minute} |`)
  const table = ['| Minute | Cup | Degrees |', '|---|---|---|', ...rows].join('\n')
  const list = sentences.slice(0, 3).map((sentence) => `- ${sentence}`)
  const part = (n) => [
    `## Part ${n}`,
    marked(n),
    list.join('\n'),
    marked(n + 1),
    `> ${sentences[n]}`,
    n % 2 ? table : marked(n + 2),
  ]
  return lesson(
    frontMatter(`title: On cooling ${index}`),
    cell(`figure('curve', { marks: [Plot.lineY([${80 + index}, 60, 47, 38, 32])] }, { alt: 'A falling curve' })`),
    ...[1, 2, 3, 4].flatMap(part),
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
