import type { ElementContent, Literal } from 'hast'
import type Temml from 'temml'
import type { Formula, Placeholder } from '../lesson/nodes.ts'
import { fault, type Reading } from '../lesson/reading.ts'
import { EquationNumbers } from './equation-numbers.ts'
import { escapeHtml } from './html.ts'
import { element, raw } from './tree.ts'
import type { Filled, Values } from './values.ts'

export type Typeset = (node: Formula, linked: boolean) => ElementContent

/** In characters of TeX. A longer formula in a line may break after an operator, as a phone needs. */
const longestUnbroken = 30

// A value passes through TeX as one private-use character, so that nothing in it is ever read as TeX.
const firstMark = 0xf0000
const marks = /<[^>]*>|[\u{f0000}-\u{ffffd}]/gu
const textWithMark = /<mtext([^>]*)>([^<]*[\u{f0000}-\u{ffffd}][^<]*)<\/mtext>/gu

/** Browsers put no space around an operator between two `mtext`, and stack a token's children unless it has only one. */
function asNumber(_: string, attributes: string, text: string): string {
  return [...text].length === 1 ? `<mn${attributes}>${text}</mn>` : `<mtext${attributes}><span>${text}</span></mtext>`
}

/** A screen reader takes a formula as one object, so the links from its values to their cells stand after it. */
function sourceLinks(filled: Filled[]): string {
  const links = filled.map(({ source, text }) =>
    source && text.trim()
      ? `<a data-source="${escapeHtml(source.key)}" href="#${escapeHtml(source.cellId)}" aria-label="${escapeHtml(text)}"></a>`
      : '',
  )
  return [...new Set(links)].join('')
}

/** Makes MathML. What one formula defines with `\gdef` holds for the rest of the lesson. */
export async function typesetter(values: Values, reading: Reading): Promise<Typeset> {
  const temml: typeof Temml = (await import('temml')).default
  const macros = {}
  const numbers = new EquationNumbers()
  return (node, linked) => {
    const placeholders: Placeholder[] = []
    const tex = (node.parts ?? [node.value]).map((part) => {
      if (typeof part === 'string') return part
      if (!values.isMeant(part)) return part.value
      return `{\\text{${String.fromCodePoint(firstMark + placeholders.push(part) - 1)}}}`
    })
    const displayMode = node.display ?? node.type === 'math'
    const wrap = node.value.length > longestUnbroken ? 'tex' : 'none'
    let mathml = ''
    try {
      mathml = temml.renderToString(tex.join(''), { displayMode, macros, wrap, throwOnError: true })
    } catch (thrown) {
      const reason = (thrown as Error).message.replace(/ at (position \d+|end of input):.*/s, '').trim()
      fault(
        reading,
        node,
        `This formula is not valid TeX: ${reason}.`,
        'Correct it, or write `\\$` for a dollar sign that starts no formula.',
      )
    }
    const filled = placeholders.map((placeholder) => values.fill(placeholder, false))
    const valueAt = (mark: string): Filled | undefined => filled[(mark.codePointAt(0) ?? 0) - firstMark]
    const html = mathml.replace(textWithMark, asNumber).replace(marks, (mark) => valueAt(mark)?.html ?? mark)
    const text = mathml
      .replace(marks, (mark) => valueAt(mark)?.text.replaceAll('&', '&amp;') ?? '')
      .replace(/&(lt|gt|amp|quot|#x27);|[\u2061-\u2064]/g, (_, name = '') => characters[name] ?? '')
    const math = raw(html + (linked ? sourceLinks(filled) : ''), text)
    numbers.add(math as Literal)
    return displayMode
      ? element(node.type === 'math' ? 'div' : 'span', { className: ['math'], tabIndex: 0 }, [math])
      : math
  }
}

const characters: Record<string, string> = { lt: '<', gt: '>', amp: '&', quot: '"', '#x27': "'" }
