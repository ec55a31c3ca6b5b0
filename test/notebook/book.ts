import { fence, paragraphs, png } from './support.ts'

export const chapter = paragraphs(
  '---\norder: 2\nbibliography: refs.bib\n---',
  '# Limits {#sec-limits .unlisted}',
  'By @thm-clt and @eq-mean, with @def-mean of @sec-start, see @tbl-fit, @tbl-dice and @fig-dot [@efron1979, p. 3].',
  ':::theorem[The *central* limit]{#thm-clt}\nMeans settle at $2 - {{slope}} + \\E X$.\n:::',
  ':::proof\nBy $\\eqref{second}$.\n:::',
  '::: {#lem-small}\n## Small steps\n\nThey add up.\n:::',
  '$$\nm = 1\n$$ {#eq-mean}',
  '$$\n\\begin{align}\na &= 1 \\label{first} \\\\\nb &= 2 \\label{second}\n\\end{align}\n$$',
  '| Face | Count |\n|---|---|\n| 1 | 9 |\n\n: Throws of a die {#tbl-dice}',
  '![A dot at {{slope}}](dot.png){#fig-dot}',
  'An aside^[said in passing] on \\(x^2\\).',
  '::::exercise[Prove it]{#exr-prove}\nShow it.\n\n:::solution\nBy linearity.\n:::\n::::',
  ':::quiz\nWhat is the slope?\n\n= {{slope}} ± 0.05\n\nRead it off.\n:::',
  fence(
    'ts',
    "record('slope', -1.5)",
    "table([{ b: 1234.5 }], { name: 'fit', caption: 'The fit of $\\\\E \\\\beta$, by @thm-clt', labels: { b: '$\\\\beta_1$' } })",
    "figure('line', { marks: [Plot.lineY([1, 2])] }, { caption: 'A slope of {{slope}}' })",
  ),
)

export const book = {
  'showwork.config.ts': "export default { macros: { '\\\\E': '\\\\mathbb{E}' } }",
  'lessons/c/index.md': paragraphs('---\nnumbered: true\n---', '# Course'),
  'lessons/c/a.md': paragraphs(
    '---\norder: 1\n---',
    '# First',
    '## Where *to* start & why {#sec-start}',
    ':::definition{#def-mean}\nA sum over a count.\n:::',
  ),
  'lessons/c/b.md': chapter,
  'lessons/c/dot.png': Buffer.from(png, 'base64'),
  'lessons/c/refs.bib':
    '@article{efron1979, author = {Efron, Bradley}, title = {Bootstrap Methods}, journal = {Annals}, year = 1979, annote = {PRIVATE}}',
}
