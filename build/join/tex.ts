// Converts a lesson's formulas. Joining needs only their text, and where their values stand; rendering uses the MathML.
import type { Formula } from '../lesson/nodes.ts'
import { placeOf } from '../lesson/places.ts'
import { addError, type Reporter } from '../lesson/reporter.ts'
import { type Diagnostic, error } from '../shared/diagnostic.ts'
import { numberText, type Role, roles, setNumber } from '../shared/set-number.ts'
import type { Joined, Quote } from './joined.ts'
import { isFormula } from './page-nodes.ts'
import { LessonMacros, type TexContext, type TexParts } from './tex-macros.ts'
import { faultOf, type ReadTex, texReader } from './tex-reader.ts'
import { firstMark, rolesIn } from './tex-roles.ts'

/** Its `mathml` has a private-use character for each value, which `fillMathml` replaces. */
export interface ConvertedTex extends Omit<ReadTex, 'fault'> {
  /** Its TeX, after the definitions of the macros that it uses. */
  parts: TexParts
  /** In the order of `mathml`. A macro may show one of `parts` twice, or not at all. */
  values: { quote: Quote; role: Role }[]
  display: boolean
  /** What a reader sees, as plain text. */
  text: string
  /** Set if Temml could not read it. */
  invalid?: Diagnostic
}

/** Gives nothing for a formula that only defines macros, or is over a limit. */
export type TexConverter = (node: Formula) => ConvertedTex | undefined

/** In characters of TeX. A longer formula in a line may break after an operator, as a phone needs. */
const longestUnbroken = 30
/** Temml needs about 1 kB for each character. */
const longestFormula = 100_000

const tagOrMark = /<[^>]*>|[\u{f0000}-\u{ffffd}]/gu
const characters: Record<string, string> = { lt: '<', gt: '>', amp: '&', quot: '"', '#x27': "'" }

/** Formulas may be converted in any order. */
export async function texConverter(context: TexContext, reporter: Reporter): Promise<TexConverter> {
  const macros = new LessonMacros(context)
  const read = await texReader()
  let isOverLimit = false

  function readWithMacros(node: Formula, displayMode: boolean): ReadTex & { parts: TexParts } {
    try {
      const parts = macros.partsOf(node)
      const tex = parts.map((part, index) =>
        typeof part === 'string' ? part : `\\text{${String.fromCodePoint(firstMark + index)}}`,
      )
      return {
        ...read(tex.join(''), { displayMode, wrap: node.value.length > longestUnbroken ? 'tex' : 'none' }),
        parts,
      }
    } catch (thrown) {
      return { mathml: '', labels: [], references: [], parts: [], fault: faultOf(thrown) }
    }
  }

  return (node) => {
    if (isOverLimit) return undefined
    if (node.value.length > longestFormula) {
      const message = 'This formula is longer than the limit of 100,000 characters.'
      addError(reporter, 'limit', node, message, 'Divide it into several.')
      return undefined
    }
    if (macros.onlyDefines(node)) return undefined
    const display = node.display ?? node.type === 'math'
    const { fault, ...converted } = readWithMacros(node, display)
    const invalid = fault && error('formula', placeOf(reporter, node), fault.message, fault.remedy)
    if (invalid) reporter.diagnostics.push(invalid)
    isOverLimit = fault?.kind === 'limit'
    const values = valuesIn(converted.mathml, converted.parts)
    const untagged = { ...converted, values, mathml: converted.mathml.replace(/<[^>]*>/g, '') }
    const text = fillMathml(untagged, (quote, role) => plainText(quote, role).replaceAll('&', '&amp;'))
    const plain = text.replace(/&(lt|gt|amp|quot|#x27);|[\u2061-\u2064]/g, (_, name = '') => characters[name] ?? '')
    return { ...converted, values, display, text: plain, invalid }
  }
}

function valuesIn(mathml: string, parts: TexParts): ConvertedTex['values'] {
  return (parts.length > 1 ? rolesIn(mathml) : []).flatMap(({ index, role }) => {
    const quote = parts[index]
    return typeof quote === 'object' ? { quote, role: role === 'factor' && quote.isSigned ? 'term' : role } : []
  })
}

function plainText({ text, isNumber }: Quote, role: Role): string {
  return isNumber ? numberText(setNumber(text, role)) : text
}

/** `mathml` with each value as `showValue` has it. Attributes are left alone. */
export function fillMathml(
  { mathml, parts, values }: Pick<ConvertedTex, 'mathml' | 'parts' | 'values'>,
  showValue: (quote: Quote, role: Role) => string,
): string {
  const next = values.values()
  return mathml.replace(tagOrMark, (found) => {
    const value = typeof parts[(found.codePointAt(0) as number) - firstMark] === 'object' && next.next().value
    return value ? showValue(value.quote, value.role) : found
  })
}

/** Gives the values in formulas their `role`. TeX has a value once, so it gets the brackets that any use of it needs. */
export async function settleValues(given: Pick<Joined, 'lesson' | 'nodes' | 'quotes'>): Promise<void> {
  const formulas = given.nodes.filter(isFormula)
  const hasValues = ({ parts = [] }: Formula): boolean =>
    parts.some((part) => typeof part !== 'string' && given.quotes.has(part))
  if (!formulas.some(hasValues)) return
  const convert = await texConverter(given, { ...given.lesson, diagnostics: [] })
  const mayBeInMacro = formulas.some((node) => hasValues(node) && /def|command|Operator/.test(node.value))
  for (const node of mayBeInMacro ? formulas : formulas.filter(hasValues)) {
    for (const { quote, role } of convert(node)?.values ?? [])
      if (roles.indexOf(role) > roles.indexOf(quote.role ?? 'alone')) quote.role = role
  }
}
