import { cell, frontMatter, lesson } from '../support/markdown.ts'

const lines = (count, line) => Array.from({ length: count }, (_, i) => line(i))
const steps = (name) => lines(90, (i) => `const ${name}${i} = ${i}`)
const flow = lines(30, () => 'The water runs on, past the mill and under the bridge.')
const ring = '<circle cx="30" cy="30" r="25" fill="none" stroke="black" stroke-width="4"/>'

/** A course in which what a link leads to is far from the top of its cell or section. */
export const longLessons = {
  'lessons/long/ring.svg': `<svg xmlns="http://www.w3.org/2000/svg" width="60" height="60">${ring}</svg>`,
  'lessons/long/first.md': lesson(
    '# Pictures',
    '![A ring](ring.svg)',
    '<picture><source media="(prefers-color-scheme: dark)" srcset="ring.svg"><img src="ring.svg" alt="Two rings"></picture>',
    `<svg id="black" width="60" height="60">${ring}</svg>`,
    `<svg id="themed" width="60" height="60">${ring.replace('black', 'var(--ink)')}</svg>`,
    'Take <a href="ring.svg" download>the ring</a>.',
    cell("figure('dots', { marks: [Plot.dotX([1, 2])] }, { alt: 'Two dots.' })"),
  ),
  'lessons/long/story.md': lesson(
    frontMatter('languages: [en, hi]'),
    '# Story',
    'It comes to {{sums.md#total}}.',
    ...flow,
    'So ends the preface.',
    '## River',
    ':::hint\nOtters.\n:::',
    ...flow,
    'Otters live here.',
    '[hi] यह हिंदी में है।',
    ...flow,
    ':::details\nA *her*on waits.\n:::',
    `| ${lines(12, () => 'Measurement').join(' | ')} |\n${'|---'.repeat(12)}|\n${'| 1 '.repeat(11)}| 94.2% |`,
    '## Sea',
    ...flow,
  ),
  'lessons/long/sums.md': lesson(
    frontMatter('interactive: true'),
    '# Sums',
    'We have {{total}}, {{share_2}}, {{folded}}, {{listed}}, {{helped}} and {{secret}}, so $x = {{total}} + {{secret}}$.',
    cell(
      '//| label: sums',
      "// Not this: record('total', 0)",
      "const note = (n: number) => record('helped', n)",
      ...steps('a'),
      'for (const n of [1, 2]) record(`share_${n}`, n / 4)',
      "record('total', 42)",
    ),
    cell('//| code-fold: true', '//| output: false', ...steps('b'), "record('folded', 7)", 'note(9)'),
    cell('//| echo: false', "console.log('\\n'.repeat(90), 'end')", "record('listed', 8)"),
    cell('// hide', "record('secret', 5)"),
  ),
  'lessons/long/wager.md': lesson(
    frontMatter('interactive: true'),
    '# Wager',
    ':::predict\nHow many?\n:::',
    cell('let n = 3', 'console.log(n)'),
    cell('//| code-fold: true', '//| output: false', "record('twice', 2 * n)"),
    'Twice that is {{twice}}.',
  ),
}

/** Runs in a page. The marked texts whose start a reader can see, with nothing over it. */
export function marked() {
  const ranges = [...(CSS.highlights.get('sought') ?? [])]
  for (const line of document.querySelectorAll('.sought-line')) {
    ranges.unshift(new Range())
    ranges[0].selectNodeContents(line)
  }
  const seen = ranges.filter((range) => {
    const { left = -9, top = 0, height = 0 } = range.getClientRects()[0] ?? {}
    const onTop = document.elementFromPoint(left + 2, top + height / 2)
    return onTop && range.intersectsNode(onTop) && range.commonAncestorContainer.parentElement.checkVisibility()
  })
  return [...new Set(seen.map(String))]
}
