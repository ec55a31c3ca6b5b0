import type { ElementContent } from 'hast'
import type Temml from 'temml'
import type { Formula } from '../lesson/nodes.ts'
import { placeOf } from '../lesson/places.ts'
import { addError, type Reading } from '../lesson/reading.ts'
import { type Diagnostic, error } from '../shared/diagnostic.ts'
import { escapeHtml } from '../shared/escape.ts'
import { isUserError, UserError } from '../shared/user-error.ts'
import { meterExpansion } from './tex-expansion.ts'
import { element } from './tree.ts'
import type { Filled, Values } from './values.ts'

export type Typeset = (node: Formula, linked: boolean) => ElementContent

export interface TypesetFormula {
  node: Formula
  display: boolean
  /** Its TeX, and the values in it. */
  parts: (string | Filled)[]
  /** The names in its `\label`s, in order. */
  labels: string[]
  /** The names in its `\ref`s and `\eqref`s, whose markup gives a position in this list. */
  references: string[]
  sourceLinks: string
  /** Set if Temml could not read it. */
  fault?: Diagnostic
}

/** What Temml gives a macro that is a function. An argument's tokens come last first. */
interface Expander {
  consumeArgs(count: number): { text: string }[][]
}

/** In characters of TeX. A longer formula in a line may break after an operator, as a phone needs. */
const longestUnbroken = 30
/** Temml needs about 1 kB for each character. */
const longestFormula = 100_000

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

const builtIns = String.raw`\global\let\showworkLabel\label \global\let\showworkRef\ref \global\let\showworkEqref\eqref`

function nameIn(expander: Expander): string {
  const [tokens = []] = expander.consumeArgs(1)
  return tokens
    .map(({ text }) => text)
    .reverse()
    .join('')
    .trim()
    .normalize()
}

function invalidTex({ message }: Error): UserError {
  const reason = message.replace(/ at (position \d+|end of input):.*/s, '').trim()
  const remedy = 'Correct it, or write `\\$` for a dollar sign that starts no formula.'
  return new UserError(`This formula is not valid TeX: ${reason}.`, remedy)
}

/** Makes MathML. What one formula defines with `\gdef` holds for the rest of the lesson. */
export async function typesetter(values: Values, reading: Reading): Promise<Typeset> {
  const temml: typeof Temml = (await import('temml')).default
  let labels: string[] = []
  let references: string[] = []
  // Temml keeps only the ASCII letters and digits of a name, and drops a label inside `split`, so we note them.
  const macros = {}
  temml.renderToString(builtIns, { macros })
  Object.assign(macros, {
    // Temml starts a formula again when it meets an unmatched bracket, as in (0, 1].
    '\\showworkStart': () => {
      labels = []
      references = []
      return ''
    },
    '\\label': (expander: Expander) =>
      `\\showworkLabel{${labels[labels.push(nameIn(expander)) - 1]?.replace(/[^\w-]/g, '')}}`,
    '\\ref': (expander: Expander) => `\\showworkRef{${references.push(nameIn(expander)) - 1}}`,
    '\\eqref': (expander: Expander) => `\\showworkEqref{${references.push(nameIn(expander)) - 1}}`,
  })
  const start = `\\showworkStart ${meterExpansion(macros, reading.source)}`
  let isOverLimit = false
  return (node, linked) => {
    if (isOverLimit) return { type: 'text', value: '' }
    if (node.value.length > longestFormula) {
      addError(
        reading,
        'limit',
        node,
        'This formula is longer than the limit of 100,000 characters.',
        'Divide it into several.',
      )
      return { type: 'text', value: '' }
    }
    const filled: Filled[] = []
    const parts = (node.parts ?? [node.value]).map((part) => {
      if (typeof part === 'string') return part
      return values.isMeant(part) ? values.fill(part, false) : part.value
    })
    const tex = parts.map((part) =>
      typeof part === 'string' ? part : `{\\text{${String.fromCodePoint(firstMark + filled.push(part) - 1)}}}`,
    )
    const display = node.display ?? node.type === 'math'
    const wrap = node.value.length > longestUnbroken ? 'tex' : 'none'
    let invalid: Diagnostic | undefined
    let mathml = ''
    try {
      mathml = temml.renderToString(start + tex.join(''), { displayMode: display, macros, wrap, throwOnError: true })
    } catch (thrown) {
      isOverLimit = isUserError(thrown)
      const { message, remedy } = isUserError(thrown) ? thrown : invalidTex(thrown as Error)
      invalid = error('formula', placeOf(reading, node), message, remedy)
      reading.diagnostics.push(invalid)
    }
    // Temml gives a reference that stands alone no `math` element.
    if (mathml.startsWith('<a ')) mathml = `<math>${mathml}</math>`
    const valueAt = (mark: string): Filled | undefined => filled[(mark.codePointAt(0) ?? 0) - firstMark]
    const html = mathml.replace(textWithMark, asNumber).replace(marks, (mark) => valueAt(mark)?.html ?? mark)
    const text = mathml
      .replace(marks, (mark) => valueAt(mark)?.text.replaceAll('&', '&amp;') ?? '')
      .replace(/&(lt|gt|amp|quot|#x27);|[\u2061-\u2064]/g, (_, name = '') => characters[name] ?? '')
    const links = linked ? sourceLinks(filled) : ''
    const formula = { node, display, parts, labels, references, sourceLinks: links, fault: invalid }
    const math: ElementContent = { type: 'raw', value: html + links, data: { text, formula } }
    return display ? element(node.type === 'math' ? 'div' : 'span', { className: ['math'], tabIndex: 0 }, [math]) : math
  }
}

const characters: Record<string, string> = { lt: '<', gt: '>', amp: '&', quot: '"', '#x27': "'" }
