// Numbers are formatted, recorded and compared with English marks. A language's own are put in only where they are shown.

/** How a language writes 1,234,567.8. Where there are none, the English ones hold. */
export interface Marks {
  decimal: string
  group: string
  /** How many digits each group has, above the last three: 2 in India. */
  size: number
}

const known = new Map<string, Marks | undefined>([['en', undefined]])

/** Nothing, for a language that writes numbers as English does, or that `Intl` does not know. */
export function marksOf(lang: string): Marks | undefined {
  if (!known.has(lang)) known.set(lang, askIntl(lang))
  return known.get(lang)
}

function askIntl(lang: string): Marks | undefined {
  try {
    const parts = new Intl.NumberFormat([lang, 'en'], { numberingSystem: 'latn' }).formatToParts(1234567890.5)
    const texts = (kind: string): string[] => parts.flatMap(({ type, value }) => (type === kind ? value : []))
    const [[decimal = '.'], [group = ',']] = [texts('decimal'), texts('group')]
    const size = texts('integer').at(-2)?.length ?? 3
    return decimal === '.' && group === ',' && size === 3 ? undefined : { decimal, group, size }
  } catch {
    return undefined
  }
}

/** A formatted number with a language's marks. One without groups, such as a year, gets none. */
export function withMarks(text: string, marks?: Marks): string {
  if (!marks) return text
  return text.replace(/(\d+)((?:,\d{3})*)(\.(?=\d))?/g, (_, first: string, groups: string, point?: string) => {
    const digits = first + groups.replaceAll(',', '')
    return (groups ? inGroups(digits, marks.group, marks.size) : digits) + (point ? marks.decimal : '')
  })
}

/** Undoes `withMarks`. */
export function withoutMarks(text: string, marks?: Marks): string {
  if (!marks) return text
  const { group, decimal } = marks
  const number = new RegExp(`(\\d+)((?:[${group}]\\d+)*)([${decimal}](?=\\d))?`, 'g')
  return text.replace(number, (_, first: string, groups: string, point?: string) => {
    const digits = first + groups.replaceAll(group, '')
    return (groups ? inGroups(digits, ',', 3) : digits) + (point ? '.' : '')
  })
}

function inGroups(digits: string, mark: string, higherSize: number): string {
  const groups: string[] = []
  let end = digits.length
  for (let size = 3; end > size; size = higherSize) {
    groups.push(digits.slice(end - size, end))
    end -= size
  }
  return [digits.slice(0, end), ...groups.reverse()].join(mark)
}
