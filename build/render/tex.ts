import { numberText, type Role, setNumber } from '../shared/set-number.ts'

const texSymbols: Record<string, string> = { '\\': '\\backslash', '^': '\\hat{}', '~': '\\sim' }

/** A value as one group of TeX, which any renderer sets as the page does. */
export function valueTex(text: string, isNumber: boolean | undefined, role: Role = 'alone'): string {
  if (!isNumber) return escapeTex(text)
  const number = setNumber(text, role)
  if (role === 'words') return `{${numberText(number).replace(/[%_]/g, '\\$&')}}`
  const { operator, digits, power, hasBrackets } = number
  // A comma is punctuation in TeX, with a space after it.
  const marked = digits.replace(/[^-−+.\d]/gu, (mark) => (mark === ',' ? '{,}' : /\s/.test(mark) ? '\\,' : texOf(mark)))
  const tex = `${operator && `{}${operator}`}${marked}${power ? ` \\times 10^{${power}}` : ''}`.replaceAll('−', '-')
  return hasBrackets ? `{(${tex})}` : `{${tex}}`
}

function escapeTex(text: string): string {
  return `{${text.replace(/[\r\n\u2028\u2029]+/g, ' ').replace(/[\\^~{}$&#%_]|[^\\^~{}$&#%_]+/g, texOf)}}`
}

/** Renderers disagree on escapes inside `\text`, so TeX's own characters stand outside it. */
function texOf(piece: string): string {
  if (Object.hasOwn(texSymbols, piece)) return `${texSymbols[piece]} `
  if (/^[{}$&#%_]$/.test(piece)) return `\\${piece}`
  return /^[\d.]+$/.test(piece) ? piece : `\\text{${piece}}`
}
