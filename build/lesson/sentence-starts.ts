/** Stands for a placeholder, code or a formula. Like a number, it neither ends a sentence nor joins two. */
export const standIn = 'X'

const abbreviation = /\b(?:Dr|Mrs?|Ms|Prof|St|Fig|Eq|vs|cf|approx|incl|e\.g|i\.e)\.\s+$/
/** These end a sentence only before a word with a capital. */
const beforeValue = /\b(?:[Nn]o|pp?|ca|etc|al|[ap]\.m)\.\s+$/
const initials = /(?:^| )[A-WYZ]\. [A-WYZ]\. /
/** The segmenter never starts a sentence with a small letter. After a value or a long word, or in `pH`, it should. */
const smallStart = /(?<=(?:\bX|[%)]|\p{L}{6})\.\s{1,3})[a-z]|(?<=\.\s{1,3})[a-z](?=[A-Z])/gu

const segmenters = new Map<string, Intl.Segmenter>()

/** The offset of each sentence but the first. */
export function sentenceStarts(text: string, lang: string): number[] {
  const [language = 'en'] = lang.split('-')
  const segmenter = segmenters.get(language) ?? new Intl.Segmenter([language, 'en'], { granularity: 'sentence' })
  segmenters.set(language, segmenter)
  const segments = segmenter.segment(text.replace(smallStart, (letter) => letter.toUpperCase()))
  return Array.from(segments, ({ index }) => index).filter((index) => index > 0 && !goesOn(text, index))
}

function goesOn(text: string, index: number): boolean {
  const [before, after] = [text.slice(Math.max(0, index - 12), index), text.slice(index, index + 3)]
  if (abbreviation.test(before) || initials.test(before.slice(-7) + after)) return true
  return beforeValue.test(before) && /^(?:X(?!\p{L})|\P{Lu})/u.test(after)
}
