import { cell, frontMatter, lesson } from '../../support/markdown.ts'

const prose = (count) =>
  Array.from({ length: count }, (_, i) => `Paragraph ${i}. ${'Every sample is a part of a whole. '.repeat(12)}`)

export const picture = (width) =>
  `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="1500"><rect width="200" height="1500" fill="teal"/></svg>`

/** What every chapter has, under the same names. */
const repeated = [
  '## Summary',
  'A note.[^1] Count {{n}}, in @fig-line.',
  cell("record('n', 3)", "figure('line', { marks: [Plot.lineY([1, 3, 2], { clip: true })] }, { caption: 'A line.' })"),
  '$$\nx = 1\n$$ {#eq-same}',
  ':::quiz\nWhich?\n\n- [x] This\n- [ ] That\n\nBy @eq-same.\n:::',
  '[^1]: The note.',
]

export const wideTable = (columns, rows = 2) =>
  cell(
    '//| echo: false',
    `const cells = (row: number) => Array.from({ length: ${columns} }, (_, at) => [\`quarter_\${at}\`, 9560.34 + 100 * row + at])`,
    `const rows = Array.from({ length: ${rows} }, (_, row) => row)`,
    "table(rows.map((row) => ({ name: `Row ${row}`, ...Object.fromEntries(cells(row)) })), { caption: 'Wide' })",
  )

export const course = {
  'showwork.config.ts': "export default { url: 'https://example.org/', bibliography: 'lessons/refs.bib' }",
  'lessons/refs.bib': '@book{tukey1977, author = {Tukey, John}, title = {Exploratory Data Analysis}, year = 1977}',
  'lessons/other/far.md': '# Far\n\n## Away',
  'lessons/stats/index.md': lesson(frontMatter('title: Statistics', 'numbered: true'), 'Start at @thm-clt.'),
  'lessons/stats/1-means.md': lesson(
    frontMatter('languages: [en, hi]'),
    '# Means',
    '[hi] माध्य',
    'See [@tukey1977], [the limits](2-inference/limits.md#summary), [their folder](2-inference/) and [far](../other/far.md#away).',
    ...prose(9),
    '## The $\\chi^2$ test',
    '::::exercise[Shift]\nAdd a constant.\n\n:::hint\nThink of sums.\n:::\n\n:::solution\nBy linearity.\n:::\n::::',
    ...repeated,
  ),
  'lessons/stats/2-inference/pictures/tall one.svg': picture(200),
  'lessons/stats/2-inference/limits.md': lesson(
    frontMatter('interactive: true', 'solutions: false'),
    '# Limits',
    ':::theorem{#thm-clt}\nMeans settle [@tukey1977].\n:::',
    '![Tall.](<pictures/tall one.svg>){#fig-tall}',
    cell("const size = input('size', 25, { min: 1, max: 99, label: 'Sample size' })"),
    wideTable(20),
    ...prose(6),
    '::::exercise\nProve it.\n\n:::solution\nWITHHELD\n:::\n::::',
    ...repeated,
  ),
  'lessons/stats/3-next.md': lesson(frontMatter('draft: true'), '# UNFINISHED'),
}
