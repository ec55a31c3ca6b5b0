// A notebook's formulas are set by MathJax or KaTeX, which know neither the page's numbers nor the config's macros.
import type { Joined } from '../../../join/joined.ts'
import { referenceMark } from '../../../join/marks.ts'
import { LessonMacros } from '../../../join/tex-macros.ts'
import type { Formula } from '../../../lesson/nodes.ts'
import { valueTex } from '../../../render/tex.ts'
import type { Swap } from '../../description.ts'
import { swapAttributes } from './captioned-swaps.ts'
import type { Swaps } from './swaps.ts'

const opener = /^(?:\$`|\$\$?|\\[([]|[`~].*\n[ \t>]*)?/
const closer = /(?:\\end\{equation\*?\}[\s>]*)?(?:\$\$|\\\]|[`~]{3,})?$/
const labelOrReference = /\\(label|ref|eqref)\s*\{([^{}]*)\}/g
const numbersEachRow = /\\begin\{(?:align|alignat|flalign|gather|eqnarray)\*?\}/

const macrosOf = new WeakMap<Joined, LessonMacros>()

/** The definitions of the macros that a formula uses and does not define, with their values as they were recorded. */
export function definitionsFor(node: Formula, joined: Joined): string {
  const macros = macrosOf.get(joined) ?? new LessonMacros(joined)
  macrosOf.set(joined, macros)
  const needed = macros.neededBy(node).filter(({ formula }) => formula !== node)
  const parts = macros.withValues(needed.map(({ tex }) => tex).join(''))
  const tex = parts.map((part) => (typeof part === 'string' ? part : valueTex(part.text, part.isNumber, part.role)))
  // They may stand in a row of a Markdown table, which a line break or a bar would end.
  return tex
    .join('')
    .replace(/(?<!\\)%.*|\n/g, ' ')
    .replaceAll('\\|', '\\Vert ')
    .replaceAll('|', '\\vert ')
}

export function formulaSwapper(joined: Joined, swaps: Swaps): (node: Formula) => void {
  const { lesson, summary } = joined
  const numbers = new Map(summary.targets?.map(({ label, number }) => [label, number]))

  return (node) => {
    const { from, to } = swaps.spanOf(node)
    const typed = swaps.source.slice(from, to)
    const start = from + (opener.exec(typed) as RegExpExecArray)[0].length
    const definitions = definitionsFor(node, joined)
    // Without dollar signs, only what is inside the environment is TeX.
    const inside = start > from ? start : from + typed.indexOf('}') + 1
    if (definitions && !typed.startsWith('\\eqref')) swaps.replace(inside, inside, definitions)

    const parts: Swap[] = swapAttributes(node, swaps)
    const tagOf = (label = ''): string =>
      numbers.has(label) && !/\\tag\b/.test(typed) ? `\\tag{${numbers.get(label)}}` : ''
    const hasRows = numbersEachRow.test(typed)
    let lastTag = tagOf(node.data?.attributes?.id)
    for (const { 0: text, 1: command, 2: label = '', index } of typed.matchAll(labelOrReference)) {
      const span = [from + index, from + index + text.length] as const
      if (command === 'label') {
        parts.push(swaps.reword(...span, hasRows ? tagOf(label) : ''))
        lastTag = hasRows ? '' : lastTag || tagOf(label)
      } else {
        const form = command === 'eqref' ? 'bracketed' : 'number'
        const number = referenceMark({ label, form, lang: lesson.settings.lang })
        swaps.reword(...span, text === typed ? number : `\\text{${number}}`, number)
      }
    }
    const end = from + (hasRows ? typed.lastIndexOf('\\end') : typed.search(closer))
    if (lastTag) parts.push(swaps.reword(end, end, lastTag))
    swaps.group(to - 1, parts)
  }
}
