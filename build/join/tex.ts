// Reads TeX with Temml. Joining needs this only for the text of a formula in a title; rendering uses the MathML.
import type { Formula } from '../lesson/nodes.ts'
import { placeOf } from '../lesson/places.ts'
import { addError, type Reporter } from '../lesson/reporter.ts'
import { type Diagnostic, error } from '../shared/diagnostic.ts'
import { isUserError, UserError } from '../shared/user-error.ts'
import type { Joined, Quote } from './joined.ts'
import { meterExpansion } from './tex-expansion.ts'

export interface ConvertedTex {
  /** Its TeX, and the values in it. */
  parts: (string | Quote)[]
  /** With a private-use character for each value, which `fillMathml` replaces. */
  mathml: string
  display: boolean
  /** What a reader sees, as plain text. */
  text: string
  /** The names in its `\label`s, in order. */
  labels: string[]
  /** The names in its `\ref`s and `\eqref`s, whose markup gives a position in this list. */
  references: string[]
  /** Set if Temml could not read it. */
  invalid?: Diagnostic
}

/** Gives nothing for a formula that is over a limit. */
export type TexConverter = (node: Formula) => ConvertedTex | undefined

/** What Temml gives a macro that is a function. An argument's tokens come last first. */
interface Expander {
  consumeArgs(count: number): { text: string }[][]
}

/** In characters of TeX. A longer formula in a line may break after an operator, as a phone needs. */
const longestUnbroken = 30
/** Temml needs about 1 kB for each character. */
const longestFormula = 100_000

// A value passes through Temml as one private-use character, so that nothing in it is ever read as TeX.
const firstMark = 0xf0000
const tagOrMark = /<[^>]*>|[\u{f0000}-\u{ffffd}]/gu

const builtIns = String.raw`\global\let\showworkLabel\label \global\let\showworkRef\ref \global\let\showworkEqref\eqref`

function nameIn(expander: Expander): string {
  const [tokens = []] = expander.consumeArgs(1)
  const pieces = tokens.map(({ text }) => text).reverse()
  return pieces.join('').trim().normalize()
}

function invalidTex({ message }: Error): UserError {
  const reason = message.replace(/ at (position \d+|end of input):.*/s, '').trim()
  const remedy = 'Correct it, or write `\\$` for a dollar sign that starts no formula.'
  return new UserError(`This formula is not valid TeX: ${reason}.`, remedy)
}

/** What one formula defines with `\gdef` holds for those that are converted after it. */
export async function texConverter(quotes: Joined['quotes'], reporter: Reporter): Promise<TexConverter> {
  const { default: temml } = await import('temml')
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
  const start = `\\showworkStart ${meterExpansion(macros, reporter.source)}`
  let isOverLimit = false
  return (node) => {
    if (isOverLimit) return undefined
    if (node.value.length > longestFormula) {
      const message = 'This formula is longer than the limit of 100,000 characters.'
      addError(reporter, 'limit', node, message, 'Divide it into several.')
      return undefined
    }
    const typed = node.parts ?? [node.value]
    const parts = typed.map((part) => (typeof part === 'string' ? part : (quotes.get(part) ?? part.value)))
    const tex = parts.map((part, index) =>
      typeof part === 'string' ? part : `{\\text{${String.fromCodePoint(firstMark + index)}}}`,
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
      invalid = error('formula', placeOf(reporter, node), message, remedy)
      reporter.diagnostics.push(invalid)
    }
    // Temml gives a reference that stands alone no `math` element.
    if (mathml.startsWith('<a ')) mathml = `<math>${mathml}</math>`
    const untagged = mathml.replace(/<[^>]*>/g, '')
    const text = fillMathml(untagged, parts, ({ text }) => text.replaceAll('&', '&amp;'))
    const plain = text.replace(/&(lt|gt|amp|quot|#x27);|[\u2061-\u2064]/g, (_, name = '') => characters[name] ?? '')
    return { parts, mathml, display, text: plain, labels, references, invalid }
  }
}

/** `mathml` with each value as `showValue` has it. Attributes are left alone. */
export function fillMathml(mathml: string, parts: ConvertedTex['parts'], showValue: (quote: Quote) => string): string {
  return mathml.replace(tagOrMark, (found) => {
    const part = parts[(found.codePointAt(0) as number) - firstMark]
    return typeof part === 'object' ? showValue(part) : found
  })
}

const characters: Record<string, string> = { lt: '<', gt: '>', amp: '&', quot: '"', '#x27': "'" }
