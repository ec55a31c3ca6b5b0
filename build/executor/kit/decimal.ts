// Python rounds a double's exact value and sends ties to the even digit. `toFixed`, `toPrecision` and `Intl` each
// differ from that somewhere, so the rounding is done on bigints. Numbers here are finite and not negative.

/** The number with `places` decimals. */
export function fixed(number: number, places: number): string {
  const digits = scaled(number, places).padStart(places + 1, '0')
  return places === 0 ? digits : `${digits.slice(0, -places)}.${digits.slice(-places)}`
}

/** The first `count` digits of the number, and the power of ten of the first. */
export function significant(number: number, count: number): { digits: string; exponent: number } {
  if (number === 0) return { digits: '0'.repeat(count), exponent: 0 }
  const exponent = Number(number.toExponential(20).split('e')[1])
  const digits = scaled(number, count - 1 - exponent)
  return digits.length > count ? { digits: digits.slice(0, count), exponent: exponent + 1 } : { digits, exponent }
}

/** The digits of `number × 10^power`, rounded to a whole number. */
function scaled(number: number, power: number): string {
  let doublings = 0
  let whole = number
  for (; !Number.isInteger(whole); whole *= 2) doublings++
  const numerator = BigInt(whole) * 10n ** BigInt(Math.max(power, 0))
  const denominator = (10n ** BigInt(Math.max(-power, 0))) << BigInt(doublings)
  const quotient = numerator / denominator
  const excess = 2n * (numerator % denominator) - denominator
  return String(excess > 0n || (excess === 0n && quotient % 2n === 1n) ? quotient + 1n : quotient)
}
