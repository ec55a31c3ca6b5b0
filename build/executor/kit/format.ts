import { UserError } from '../../shared/user-error.ts'
import type { RecordedValue } from '../recording.ts'
import { fixed, significant } from './decimal.ts'
import { isIntegerType, parseSpec, type Spec } from './format-spec.ts'

export type Value = string | number | bigint | boolean

/** Few enough to hide the noise of floating-point arithmetic. */
const defaultDigits = 12
const radixes: Record<string, number> = { b: 2, o: 8, x: 16, X: 16 }

/** What Python's `format(value, spec)` gives, except that zero has no minus sign and the default is shorter. */
export function formatValue(value: Value, spec = ''): string {
  if (spec === '' && (typeof value !== 'number' || Number.isSafeInteger(value))) return String(value)
  const parsed = parseSpec(spec)
  return typeof value === 'number' || typeof value === 'bigint'
    ? formatNumber(value, parsed)
    : formatText(value, parsed)
}

/** A recorded value in its own format, or in another. */
export function formatRecorded({ type, raw, text }: RecordedValue, spec?: string): string {
  if (spec === undefined) return text
  const restore = { string: String, number: Number, bigint: BigInt, boolean: (word: string) => word === 'true' }
  return formatValue(restore[type](raw), spec)
}

function formatText(value: string | boolean, spec: Spec): string {
  const forNumbers = spec.sign || spec.alternate || spec.zeroPadded || spec.grouping || spec.align === '='
  if (forNumbers || (spec.type !== 's' && (spec.type || spec.precision !== undefined))) {
    const shown = typeof value === 'string' ? `the string ${JSON.stringify(value.slice(0, 40))}` : value
    throw new UserError(
      `The format "${spec.source}" is for numbers, but the value is ${shown}.`,
      'Give the number itself, or leave the format out.',
    )
  }
  return pad('', [...String(value)].slice(0, spec.precision).join(''), spec.fill || ' ', spec.align || '<', spec.width)
}

function formatNumber(value: number | bigint, spec: Spec): string {
  if (spec.type === 's') {
    throw new UserError(
      `The format "${spec.source}" is for strings, but the value is the number ${value}.`,
      'Use a number format, such as "d" or ".2f".',
    )
  }
  const whole = typeof value === 'bigint' || Number.isInteger(value)
  if (isIntegerType(spec.type) && !whole) {
    throw new UserError(
      `The format "${spec.source}" is for whole numbers, but the value is ${value}.`,
      `Use "${spec.grouping}.0f" to round it.`,
    )
  }
  const size = value < 0 ? -value : value
  const radix = radixes[spec.type]
  const inFull = isIntegerType(spec.type) || (whole && !spec.type && spec.precision === undefined)
  const body = inFull ? integerOf(size).toString(radix) : floatText(Number(size), spec)
  const end = inFull ? body.length : body.search(/\D|$/)
  const sign = value < 0 && /[^0.%]/.test(body) ? '-' : spec.sign.replace('-', '')
  const prefix = radix && spec.alternate ? `${sign}0${spec.type}` : sign
  const cased = /[EGX]/.test(spec.type) ? body.toUpperCase() : body
  return layOut(prefix, cased.slice(0, end), cased.slice(end), spec)
}

/** A round number such as 6.022e23 means its written digits, not those of the nearest double. */
function integerOf(size: number | bigint): bigint {
  if (typeof size === 'bigint' || Number.isSafeInteger(size)) return BigInt(size)
  const [digits = '', exponent] = size.toExponential().replace('.', '').split('e')
  return BigInt(digits.length > defaultDigits ? size : digits.padEnd(Number(exponent) + 1, '0'))
}

function floatText(size: number, spec: Spec): string {
  const type = spec.type.toLowerCase()
  const number = type === '%' ? size * 100 : size
  if (!Number.isFinite(number)) {
    throw new UserError(
      `The value is ${Number.isNaN(number) ? 'NaN, which has no digits' : 'too large'} for the format "${spec.source}".`,
      'Check the calculation. A huge bigint can be shown with "d" or ",".',
    )
  }
  const precision = spec.precision ?? (type ? 6 : defaultDigits)
  const point = (digits: string): string => (spec.alternate && !digits.includes('.') ? `${digits}.` : digits)
  if (type === 'f' || type === '%') return point(fixed(number, precision)) + (type === '%' ? '%' : '')

  const count = type === 'e' ? precision + 1 : Math.max(precision, 1)
  const { digits, exponent } = significant(number, count)
  const trim = (text: string): string =>
    type === 'e' || spec.alternate || !text.includes('.') ? point(text) : text.replace(/\.?0*$/, '')
  // A precision without a type is like "g", but keeps a digit after the point.
  const keepsDecimal = !type && spec.precision !== undefined
  if (type === 'e' || exponent < -4 || exponent >= count - Number(keepsDecimal)) {
    const mantissa = count > 1 ? `${digits[0]}.${digits.slice(1)}` : digits
    return `${trim(mantissa)}e${exponent < 0 ? '-' : '+'}${String(Math.abs(exponent)).padStart(2, '0')}`
  }
  const text = trim(fixed(number, count - 1 - exponent))
  return keepsDecimal && !text.includes('.') ? `${text}.0` : text
}

function layOut(prefix: string, digits: string, rest: string, spec: Spec): string {
  const fill = spec.fill || (spec.zeroPadded ? '0' : ' ')
  const align = spec.align || (spec.zeroPadded ? '=' : '>')
  if (!spec.grouping) return pad(prefix, digits + rest, fill, align, spec.width)
  const size = spec.type in radixes ? 4 : 3
  // Leading zeros are grouped like any other digits.
  const room = fill === '0' && align === '=' ? spec.width - prefix.length - rest.length : 0
  const padded = digits.padStart(room - Math.floor((room - 1) / (size + 1)), '0')
  const groups: string[] = []
  for (let end = padded.length; end > 0; end -= size) groups.push(padded.slice(Math.max(end - size, 0), end))
  return pad(prefix, groups.reverse().join(spec.grouping) + rest, fill, align, spec.width)
}

function pad(prefix: string, body: string, fill: string, align: string, width: number): string {
  const room = width && Math.max(width - prefix.length - [...body].length, 0)
  if (align === '=') return prefix + fill.repeat(room) + body
  const before = align === '<' ? 0 : align === '^' ? Math.floor(room / 2) : room
  return fill.repeat(before) + prefix + body + fill.repeat(room - before)
}
