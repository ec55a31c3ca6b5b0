import en from '../../build/strings/en.json'
import { cell, frontMatter, lesson } from '../support/markdown.ts'

/** Every text of the interface in made-up Arabic, with its blanks and code as they are. */
export const madeUp = Object.fromEntries(
  Object.entries(en).map(([key, text]) => [
    key,
    text.replace(/\{\w+\}|`[^`]*`|([a-z])/gi, (kept, letter) =>
      letter ? 'ابتثجحخدذرزسشصضطظعغفقكلمنه'[Number.parseInt(letter, 36) - 10] : kept,
    ),
  ]),
)

const inLines = (english, indent = '') => `${english}\n${indent}[hi] हिंदी पाठ\n${indent}[ar] نص عربي`
const inLine = (english) => `${english} [hi] नाम [ar] اسم`
const block = (name, ...lines) => [`:::${name}`, ...lines, ':::'].join('\n')
const text = inLines('Some words')
const settings = (...more) =>
  frontMatter('languages: [en, hi, ar]', `title: |\n  ${inLines('Lesson', '  ')}`, `level: ${inLine('Easy')}`, ...more)

/** All of the author's English has a translation, so any English that is left is the interface's. */
const everything = lesson(
  settings('interactive: true', 'minutes: 5', `description: |\n  ${inLines('About it', '  ')}`),
  'We count {{n}}.[^1]\n[hi] गिनती {{n}}, @fig-dots।[^1]\n[ar] العدد {{n}}.',
  `[^1]: ${inLines('A note', '    ')}`,
  `## ${inLines('Cells')}`,
  cell(`const size = input('size', 3, { min: 1, max: 9, step: 1, label: '${inLine('Size')}' })`),
  cell("record('n', size * 2) // <1>", "claim('1 < 9', size < 9)", 'Math.random() < 2 ? 1 : 0'),
  `1. ${inLines('Doubled', '   ')}`,
  cell(
    '//| code-fold: true',
    `figure('dots', { marks: [Plot.dot([[1, size]])] }, { caption: '${inLine('Dots')}' })`,
    `table([{ 1: size }], { caption: '${inLine('Rows')}' })`,
  ),
  '```ts wrong\n1\n```',
  '```ts right\n2\n```',
  `## ${inLines('Blocks')}`,
  ...['note', 'tip', 'important', 'warning', 'caution', 'details'].map((name) => block(name, text)),
  `${inLines('Term')}\n: ${inLines('Meaning', '  ')}`,
  `- [x] ${inLines('Done', '  ')}\n- [ ] 2`,
  [
    '::::exercise[Add]\n[hi] जोड़िए\n[ar] اجمع',
    text,
    '```ts starter\nconst sum = 0\n```',
    '```ts solution\nconst sum = 2\n```',
    "```ts check\nclaim('1 + 1', sum === 2)\n```",
    block('hint', text),
    '::::',
  ].join('\n\n'),
  block('quiz', 'Which?', '', '[hi] कौन सा?', '', '[ar] أيهما؟', '', '- [x] 1', '- [ ] 2'),
  block('quiz', '- [x] 3', '- [ ] 4'),
  block('quiz', text, '', '= 12 ± 1'),
  block('exercise', text, '', ':::hint', text, ':::', '', ':::solution', text, ':::').replace(/^:::|:::$/g, '::::'),
  ...['theorem{#thm-one}', 'definition', 'example', 'proof', 'remark'].map((name) => block(name, text)),
  '$$ 1 = 1 $$ {#eq-one}',
  `| 1 |\n|---|\n| 2 |\n\n: ${inLine('Numbers')} {#tbl-one}`,
  ['See', '[hi] देखिए', '[ar] انظر'].map((see) => `${see} @thm-one, @eq-one, @tbl-one, @thm-far.`).join('\n'),
  block('predict', text),
  cell('size + 1'),
)

export const course = {
  'showwork.config.ts': `export default ${JSON.stringify({
    title: inLine('School'),
    description: inLine('Short lessons'),
    repo: 'https://github.com/a/b',
    strings: { ar: madeUp, es: { next: 'Siguiente', workRun: 'Ejecutar', searchNone: 'Nada', liveEdited: 'Tuyo' } },
  })}`,
  'lessons/1/index.md': settings(),
  'lessons/1/all.md': everything,
  'lessons/1/more.md': lesson(settings(), text, 'Not translated (yet).', block('theorem{#thm-far}', text)),
  'lessons/2/plain.md': lesson(frontMatter('lang: es-MX', 'interactive: true'), '# Uno', cell('1 + 1')),
  'lessons/maths/sums/one.md': lesson(frontMatter('lang: ar'), '# واحد', 'نص'),
}
