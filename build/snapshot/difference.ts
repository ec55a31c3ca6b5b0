import { formatValue } from '../executor/kit/format.ts'

const number = /^([-+]?(?:0|[1-9]\d*|[1-9]\d{0,2}(?:[,_]\d{3})+))(?:\.(\d+))?(e[-+]\d+)?(%?)$/i

/** `after - before`, in their format, if both are plain numbers or both are percentages. */
export function difference(before: string, after: string): string | undefined {
  const [a, b] = [before, after].map((text) => (text.length < 400 ? number.exec(text.trim()) : null))
  if (!a || !b || a[4] !== b[4]) return undefined
  const unit = a[4] ? ' points' : ''
  const places = Math.max(a[2]?.length ?? 0, b[2]?.length ?? 0)
  if (a[3] || b[3]) {
    const change = Number(b[0].replace(/[,_%]/g, '')) - Number(a[0].replace(/[,_%]/g, ''))
    return Number.isFinite(change) ? formatValue(change, `+.${Math.max(places + 1, 3)}g`) + unit : undefined
  }
  // Scaled to BigInts, they subtract without floating-point error.
  const scaled = ([, whole = '', decimals = '']: string[]): bigint =>
    BigInt(whole.replace(/[,_]/g, '') + decimals.padEnd(places, '0'))
  const change = scaled(b) - scaled(a)
  if (change === 0n) return undefined
  const size = change < 0n ? -change : change
  const one = 10n ** BigInt(places)
  const whole = formatValue(size / one, /[,_]/.exec(before + after)?.[0])
  const decimals = places > 0 ? `.${String(size % one).padStart(places, '0')}` : ''
  return `${change < 0n ? '-' : '+'}${whole}${decimals}${unit}`
}
