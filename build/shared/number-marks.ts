// Numbers are formatted, recorded and compared with English marks. A language's own are put in only where they are shown.

/** How a language writes 1,234,567.8. Where there are none, the English ones hold. */
export interface Marks {
  decimal: string
  group: string
  /** How many digits each group has, above the last three: 2 in India. */
  size: number
}

/**
 * As in version 48 of Unicode's CLDR, for Latin digits. `Intl` is not asked, since its answers change with the version
 * of Node or of a browser. A region is listed only where it differs from its language.
 */
const styles: [marks: Marks | undefined, tags: string][] = [
  [
    { decimal: ',', group: '.', size: 3 },
    `ast az bs ca da de dsb el es eu fo fur fy gl hr hsb ia id is it jv kl ku lb ln lo lu mk nds nl ps pt rn ro rw sc sg
    sl sr su tr vi wo ar-dz ar-lb ar-ly ar-ma ar-mr ar-tn en-at en-be en-de en-dk en-es en-id en-it en-nl en-pl en-ro
    en-si fr-lu fr-ma ms-bn ms-id qu-bo sw-cd uz-af`,
  ],
  [
    { decimal: ',', group: '\u00a0', size: 3 },
    `af be bg br cs cv et ff fi hu hy ie ka kab kk ky lt lv nb nn no oc os pl ru sah se sk sq sv tg tk tt uk uz zgh de-at
    en-cz en-ee en-fi en-hu en-lt en-lv en-no en-pt en-se en-sk en-ua en-za es-cr fr-ca pt-ao pt-ch pt-cv pt-gq pt-gw
    pt-lu pt-mo pt-mz pt-pt pt-st pt-tl`,
  ],
  [{ decimal: ',', group: '\u202f', size: 3 }, 'eo fr rm en-fr en-ge'],
  [{ decimal: '.', group: ',', size: 2 }, 'as bn brx dz gu hi kok ml mr ne or pa sa ta te en-in'],
  [{ decimal: '.', group: "'", size: 3 }, 'gsw tn de-ch de-li en-ch it-ch'],
  [{ decimal: '.', group: '\u00a0', size: 3 }, 'ba xh'],
  [
    undefined,
    'es-419 es-br es-bz es-cu es-do es-gt es-hn es-mx es-ni es-pa es-pe es-pr es-sv es-us kk-cn ku-iq pa-pk ta-my ta-sg',
  ],
]

let byTag: Map<string, Marks | undefined> | undefined

/** Nothing, for a language that writes numbers as English does, or that is not listed. */
export function marksOf(lang: string): Marks | undefined {
  byTag ??= new Map(styles.flatMap(([marks, tags]) => tags.split(/\s+/).map((tag) => [tag, marks])))
  const [, language = '', region] = /^([a-z]+)(?:[-_][a-z]{4})?(?:[-_](\w{2,3})\b)?/.exec(lang.toLowerCase()) ?? []
  return byTag.get(byTag.has(`${language}-${region}`) ? `${language}-${region}` : language)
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

/** From one language's marks to another's, for a number or a list of them. Beside decimal commas, a list has semicolons. */
export function turnMarks(text: string, from?: Marks, to?: Marks): string {
  return withMarks(withoutMarks(text, from), to).replace(/[,;] /g, to?.decimal === ',' ? '; ' : ', ')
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
