// Engines agree only on ISO dates, and read the rest in the reader's zone. This reads a text as Node does in UTC.

const iso =
  /^(?!-000000)(\d{4}|[+-]\d{6})(?!\d)(?:-(0[1-9]|1[0-2])(?!\d)(?:-(0[1-9]|[12]\d|3[01])(?!\d))?)?(?:-(?=\d|$)|(?!-))/
const isoTime = /^T(\d\d):(\d\d)(?::(\d\d)(?:\.(\d+))?)?(?:Z|([+-])([01]\d|2[0-3]):?([0-5]\d))?$/i
const token = /\d+|[A-\uffff]+|\s+|\([^)]*\)?|./gs
const months = 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ')
const universalZones = { z: 0, ut: 0, utc: 0, gmt: 0 }
const americanZones = { edt: -4, est: -5, cdt: -5, cst: -6, mdt: -6, mst: -7, pdt: -7, pst: -8 }
/** Hours from UTC, by a zone's name. */
const zones = new Map(Object.entries({ ...universalZones, ...americanZones }))

interface Fields {
  /** The numbers of the day, in the order written. */
  date: number[]
  /** Set where the month is given by name. */
  month?: number
  /** Hours, minutes, seconds and milliseconds. */
  time: number[]
  /** 0 for AM, 12 for PM. */
  halfDay?: number
  zone?: { sign: number; hours: number; minutes?: number }
}

const isNumber = (text = ''): boolean => /^\d/.test(text)
const milliseconds = (digits = ''): number => Number(digits.padEnd(3, '0').slice(0, 3))

export function parseDate(text: string): number {
  const [start = '', ...parts] = iso.exec(text) ?? []
  const date = parts.filter(Boolean).map(Number)
  const rest = text.slice(start.length)
  if (start && !start.endsWith('-') && /^(?:$|T(?![A-\uffff]))/i.test(rest)) return parseIso(date, rest)
  const fields = readFields(rest.match(token) ?? [], date)
  return fields ? timeOf(dayOf(fields), fields) : Number.NaN
}

function parseIso([year = 0, month = 1, day = 1]: number[], rest: string): number {
  const match = isoTime.exec(rest || 'T00:00')
  if (!match) return Number.NaN
  const [, hour, minute, second = 0, fraction, sign, hours = 0, minutes = 0] = match
  const time = [hour, minute, second, milliseconds(fraction)].map(Number)
  const zone = { sign: sign === '-' ? -1 : 1, hours: Number(hours), minutes: Number(minutes) }
  return timeOf([year, month, day], { time, zone })
}

/** Returns nothing for a text that is no date. */
function readFields(tokens: string[], date: number[]): Fields | undefined {
  const fields: Fields = { date, time: [] }
  const { time } = fields
  let at = 0
  let hasNumber = date.length > 0
  const skip = (symbol: string): boolean => tokens[at] === symbol && ++at > 0
  const continuesTime = (n: number): boolean => time.length > 0 && time.length < 4 && n < (time.length < 3 ? 60 : 1000)
  const endTime = (...last: number[]): unknown => time.push(...[...last, 0, 0].slice(0, 4 - time.length))

  function readNumber(n: number): boolean {
    hasNumber = true
    if (skip(':')) return time.push(n) <= 4
    if (skip('.') && continuesTime(n)) {
      endTime(n, milliseconds(tokens[at]))
      return isNumber(tokens[at++])
    }
    if (fields.zone && fields.zone.minutes === undefined && n < 60) fields.zone.minutes = n
    else if (continuesTime(n)) {
      endTime(n)
      return /^(?:\s+|z|[+-]|)$/i.test(tokens[at] ?? '')
    } else {
      date.push(n)
      skip('-')
    }
    return date.length <= 3
  }

  function readWord(word: string): boolean {
    const month = months.indexOf(word.slice(0, 3)) + 1
    const hours = zones.get(word)
    if ((word === 'am' || word === 'pm') && time.length > 0) fields.halfDay = word === 'am' ? 0 : 12
    else if (month > 0) {
      fields.month = month
      skip('-')
    } else if (hours !== undefined && hasNumber) fields.zone = { sign: -1, hours: -hours, minutes: 0 }
    // Other words, such as the day of the week, may stand only before the numbers.
    else return !hasNumber && !isNumber(tokens[at])
    return true
  }

  function readOffset(sign: number): boolean {
    const digits = isNumber(tokens[at]) ? (tokens[at++] as string) : ''
    const n = Number(digits)
    if (tokens[at] === ':') fields.zone = { sign, hours: n }
    else if (digits.length === 0 || digits.length > 4) return false
    else if (digits.length <= 2) fields.zone = { sign, hours: n, minutes: 0 }
    else fields.zone = { sign, hours: Math.floor(n / 100), minutes: n % 100 }
    return true
  }

  function read(text: string): boolean {
    if (isNumber(text)) return readNumber(Number(text))
    if (text >= 'A') return readWord(text.toLowerCase())
    if (text !== '+' && text !== '-') return text !== ')' || !hasNumber
    const isUtc = fields.zone?.hours === 0 && fields.zone.minutes === 0
    return isUtc || time.length > 0 ? readOffset(text === '-' ? -1 : 1) : !hasNumber
  }

  while (at < tokens.length) if (!read(tokens[at++] as string)) return undefined
  return date.length > 0 ? fields : undefined
}

/** The year comes first if the first number cannot be a day. Otherwise the order is the American one. */
function dayOf({ date: [first = 1, second = 1, third = 1], month }: Fields): number[] {
  const isYearFirst = first < 1 || first > 31
  const numbered = isYearFirst ? [first, second, third] : [third, first, second]
  const named = isYearFirst ? [first, month, second] : [second, month, first]
  const [year, ...rest] = (month ? named : numbered) as [number, number, number]
  return [year + (year < 0 || year > 99 ? 0 : year < 50 ? 2000 : 1900), ...rest]
}

function timeOf([year = 0, month = 0, day = 0]: number[], { time, halfDay, zone }: Omit<Fields, 'date'>): number {
  const [written = 0, minute = 0, second = 0, millisecond = 0] = time
  const hour = halfDay === undefined ? written : (written % 12) + halfDay
  const isDay = month >= 1 && month <= 12 && day >= 1 && day <= 31
  const isTime =
    hour < 24 ? minute < 60 && second < 60 && millisecond < 1000 : hour + minute + second + millisecond === 24
  if (!isDay || !isTime || (halfDay !== undefined && written > 12)) return Number.NaN
  const offset = zone ? zone.sign * (zone.hours * 60 + (zone.minutes ?? 0)) : 0
  // `Date.UTC` would take the years 0 to 99 for 1900 to 1999.
  const date = new Date(0)
  date.setUTCFullYear(year, month - 1, day)
  return date.setUTCHours(hour, minute - offset, second, millisecond)
}
