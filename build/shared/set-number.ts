// How a number is set in a formula: for pages, for a reader's Run, and in TeX.

/**
 * What a value stands next to. It is an `operand` after `+` or `×`, a `factor` straight after another quantity, a
 * `divisor` after `/` or a function's name, and a `base` under a power. A `term` is a factor whose format always has a
 * sign, which is then the operator. `words` is inside `\text`.
 */
export type Role = (typeof roles)[number]

/** Those that need more brackets come later. */
export const roles = ['alone', 'term', 'factor', 'operand', 'divisor', 'base', 'words'] as const

export interface SetNumber {
  /** A sign that is an operator. */
  operator: string
  /** With its own sign. */
  digits: string
  /** Of ten. */
  power?: string
  hasBrackets: boolean
}

/** `text` is a formatted number, such as `-3.1e-12`. */
export function setNumber(text: string, role: Role): SetNumber {
  const [, sign = '', size = '', exponent] = /^([-+]?)\s*(.*?)(?:e([-+]\d+))?$/is.exec(text.trim()) ?? []
  const withMinus = (signed: string): string => signed.replace('-', '−')
  const power = exponent && withMinus(`${Number(exponent)}`)
  const isCompound = role === 'base' ? power || size.endsWith('%') : role === 'divisor' && power
  const hasBrackets = Boolean(isCompound || (sign && !['alone', 'term', 'words'].includes(role)))
  const [operator, own] = role === 'term' ? [sign, ''] : ['', sign]
  return { operator: withMinus(operator), digits: withMinus(own) + size, power, hasBrackets }
}

export function numberText({ operator, digits, power, hasBrackets }: SetNumber): string {
  const raised = power?.replace(/./g, (digit) => '⁰¹²³⁴⁵⁶⁷⁸⁹'[Number(digit)] ?? '⁻')
  const text = operator + digits + (raised ? `\u00a0×\u00a010${raised}` : '')
  return hasBrackets ? `(${text})` : text
}
