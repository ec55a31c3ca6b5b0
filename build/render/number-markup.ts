// The MathML around a value in a formula. The browser makes it too, when the value changes.
import { escapeHtml } from '../shared/escape.ts'
import { numberText, type Role, setNumber } from '../shared/set-number.ts'

export interface NumberMarkup {
  /** What stands in the value's own element, which stays while the rest comes and goes. */
  text: string
  before: string
  after: string
}

export function numberMarkup(shown: string, isNumber: boolean | undefined, role: Role): NumberMarkup {
  if (!isNumber) return { text: shown, before: '', after: '' }
  const number = setNumber(shown, role)
  if (role === 'words') return { text: numberText(number), before: '', after: '' }
  const { operator, digits, power, hasBrackets } = number
  const bracket = (sign: string): string => (hasBrackets ? `<mo stretchy="false">${sign}</mo>` : '')
  return {
    text: digits,
    before: operator ? `<mo form="infix">${operator}</mo>` : bracket('('),
    after: (power ? `<mo>×</mo><msup><mn>10</mn><mn>${escapeHtml(power)}</mn></msup>` : '') + bracket(')'),
  }
}
