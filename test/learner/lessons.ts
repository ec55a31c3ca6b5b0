import { cell, fence, frontMatter, lesson } from '../support/markdown.ts'
import { interactive } from './support.ts'

export const tea = lesson(
  frontMatter('interactive: true', 'languages: [en, hi]', 'timeout: 2', 'description: Tea for {{cups}} people.'),
  '# Tea for {{cups}}',
  'We pour {{cups}} cups. Nobody takes sugar. That is {{litres}} litres, or $v = {{litres:.3f}}$.',
  '[hi] हम {{cups}} कप भरते हैं।',
  cell('//| label: order', 'const cups: number = 4', "record('cups', cups)", "console.log('cups:', cups)"),
  '## All {{cups}} cups',
  '| What | Amount |\n|---|---|\n| Water | {{litres}} |',
  cell(
    '// hide',
    "console.log('a hidden line')",
    'const litres = cups.valueOf() / 4',
    "record('litres', litres, '.2f')",
  ),
  cell(
    '//| label: pot',
    "claim('One pot is enough', litres <= 1.5)",
    "table([{ pot: 'Brown', litres }], { caption: 'For {{cups}} cups' })",
  ),
  '## Cooling',
  cell('//| label: last', "console.log('the end')"),
  cell('//| eval: false', 'neverRun()'),
)

export const charts = interactive(
  '# Charts',
  '::figure[placed]',
  cell('//| label: data', "const top = record('top', 3)"),
  cell(
    '//| label: chart',
    "figure('line', { marks: [Plot.lineY([1, 2, top])], color: { legend: true } }, { caption: 'Up to {{top}}' })",
  ),
  cell('// hide', "figure('placed', { marks: [Plot.barY([top, 1])] }, { alt: 'A bar of {{top}}' })"),
)

export const quiz = ':::quiz\nWhich is even?\n\n- [ ] Three\n- [x] Four\n\nTwo divides it.\n:::'

export const practice = interactive(
  '# Practice',
  cell('//| label: list', 'const list = [1, 2]'),
  '::::exercise[Double it]',
  'Finish `double`.',
  fence('ts starter', 'const double = (n: number) => n'),
  fence('ts solution', 'const double = (n: number) => 2 * n', 'console.log(double(4))'),
  fence(
    'ts check',
    "claim('Zero stays zero', double(0) === 0)",
    "claim('Two becomes four', double(list[1]) === 4)",
    "claim('It prints eight', output.trim() === '8')",
  ),
  ':::hint\nThink of a sum.\n:::',
  ':::hint\nMultiply.\n:::',
  '::::',
  quiz,
  ':::quiz\nWhich are prime?\n\n- [x] Two\n- [x] Five\n- [ ] Nine\n:::',
  ':::predict\nHow long is the list?\n:::',
  cell('//| label: length', 'const size = list.length', "console.log('length', size)", "record('size', size)"),
)
