import { UserError } from '../../shared/user-error.ts'

/** Python's format mini-language, parsed. What the spec leaves out is an empty string. */
export interface Spec {
  source: string
  fill: string
  align: string
  sign: string
  alternate: boolean
  zeroPadded: boolean
  width: number
  grouping: string
  precision: number | undefined
  type: string
}

const grammar = /^(?:(.)?([<>=^]))?([-+ ])?z?(#)?(0)?(\d+)?([,_])?(?:\.(\d+))?([bdeEfFgGosxX%])?$/su
const maxCharacters = 1000
const examples = 'Use one of Python\'s formats, such as ".2f", ".1%", ",.0f", ".3g" or ",".'

export function parseSpec(source: string): Spec {
  const match = typeof source === 'string' && grammar.exec(source)
  if (!match) throw notAFormat(source)
  const [, fill = '', align = '', sign = '', hash, zero, width = 0, grouping = '', digits, type = ''] = match
  const precision = digits === undefined ? undefined : Number(digits)
  if (Math.max(Number(width), precision ?? 0) > maxCharacters) {
    throw new UserError(
      `The format "${source}" asks for more than ${maxCharacters} characters.`,
      'Use a smaller width or precision.',
    )
  }
  if (precision !== undefined && isIntegerType(type)) {
    throw new UserError(
      `The format "${source}" has a precision, but "${type}" is for whole numbers.`,
      `Write ".${precision}f" for decimals, or leave the precision out.`,
    )
  }
  if (grouping === ',' && /[boxX]/.test(type)) {
    throw new UserError(`The format "${source}" puts commas in a number that is not decimal.`, 'Group it with "_".')
  }
  const flags = { alternate: hash !== undefined, zeroPadded: zero !== undefined }
  return { source, fill, align, sign, ...flags, width: Number(width), grouping, precision, type }
}

export function isIntegerType(type: string): boolean {
  return /[bdoxX]/.test(type)
}

function notAFormat(source: unknown): UserError {
  if (typeof source !== 'string') {
    return new UserError(`A format must be a string, but this one is of type ${typeof source}.`, examples)
  }
  // The usual typos: printf's "%.2f", an f-string's "{:.2f}", and the comma on the wrong side.
  const repaired = source
    .trim()
    .replace(/^\{?\w*:|\}$|^%(?=.)/g, '')
    .replace(/^(\.\d+)([a-z%]?),([a-z%]?)$/, ',$1$2$3')
  const remedy = repaired && grammar.test(repaired) ? `Write "${repaired}".` : examples
  return new UserError(`${JSON.stringify(source)} is not a format.`, remedy)
}
