import { cell, frontMatter, lesson } from '../support/markdown.ts'
import { interactive } from './support.ts'

const filler = 'Words that fill the page, so that it scrolls.\n\n'.repeat(30)

export const interest = interactive(
  '# Interest at {{rate}}',
  'At {{rate}} a year, {{start}} doubles in {{years}} years. That is $1 + {{rate:.2f}}$, as [{{rate}} shows](#table).',
  '::input[rate]\n::input[start]',
  'Words between the controls and their figure.',
  '::figure[growth]',
  '## Table',
  '| Rate |\n|---|\n| {{rate:.3f}} |',
  cell(
    '//| echo: false',
    "const rate = input('rate', 0.07, { min: 0.01, max: 0.2, step: 0.01, format: '.0%', label: 'Interest' })",
    "const start = input('start', 1000, { min: 0, max: 10_000, step: 100, format: ',', label: 'Savings' })",
    "record('years', Math.log(2) / Math.log(1 + rate), '.1f')",
    'const bar = \'<svg xmlns="http://www.w3.org/2000/svg" width="300" height="400"><path d="M0 0h9v9z"/></svg>\'',
    "figure('growth', bar, { caption: 'Growth at {{rate}}.' })",
  ),
  filler,
)

export const diceCode = [
  "const n = input('n', 3, { min: 1, max: 10, step: 1, label: 'Dice' })",
  "const kept = input('kept', 1, { min: 0, max: n, step: 1, label: 'Kept' })",
  "const kind = input('kind', 'fair', { options: ['fair', 'loaded'], label: 'Kind' })",
  "const sides = input('sides', 6, { options: [4, 6, 8, 12, 20], label: 'Sides' })",
  "const loud = input('loud', false, { label: 'Shout' })",
  "const voice = loud ? input('volume', 5, { min: 0, max: 11, step: 1, label: 'Volume' }) : input('name', 'Asha', { label: 'Name' })",
  "record('all', [n, kept, kind, sides, loud, voice].join(' '))",
]

export const dice = interactive('# Dice', 'With {{n}} dice: {{all}}.', cell(...diceCode))

export const controlLessons = {
  'lessons/interest.md': interest,
  'lessons/dice.md': dice,
  'lessons/draw.md': interactive('# Draw', 'It is {{drawn}}.', cell("record('drawn', Math.random(), '.6f')")),
  'lessons/hidden-draw.md': interactive(
    '# Draw',
    'It is {{drawn}}.',
    cell('// hide', "record('drawn', Math.random(), '.6f')"),
  ),
  'lessons/groups.md': interactive(
    '# Groups',
    'Twice {{n}} is {{twice}}, or $x = {{twice:.1f}}$.',
    cell(
      "const n = input('n', 3, { min: 0, max: 9 })",
      'while (n === 0);',
      "record('twice', 2 * n)",
      "figure('bars', { marks: [Plot.barY([1, n])] }, { caption: 'A caption that takes two lines of a phone, or more.' })",
    ),
    cell('Math.random()'),
  ),
  'lessons/named-seed.md': interactive(
    '# Two seeds',
    'It is {{drawn}} for {{seed}}.',
    cell("input('seed', 1, { min: 1, max: 9, step: 1, label: 'Mine' })", "record('drawn', Math.random(), '.6f')"),
  ),
  'lessons/plain.md': interactive('# Plain', 'It is {{twice}}.', cell("record('twice', 4)")),
  'lessons/arabic.md': lesson(
    frontMatter('interactive: true', 'lang: ar', 'languages: [ar, hi]'),
    '# فائدة',
    'العدد {{n}} وضعفه {{twice}}.',
    cell("record('twice', 2 * input('n', 0, { min: -5, max: 5, step: 1, label: 'العدد [hi] संख्या' }))"),
  ),
}
