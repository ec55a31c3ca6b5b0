// Splits prose into sentences, for `diff` and for the reader's browser alike, so it imports nothing.

/** Stands for an atom in the text that is segmented. Like a number, it neither ends a sentence nor joins two. */
const standIn = 'X'

const abbreviation = /\b(?:Dr|Mrs?|Ms|Prof|St|Fig|Eq|vs|cf|approx|incl|e\.g|i\.e)\.\s+$/
/** These end a sentence only before a word with a capital. */
const beforeValue = /\b(?:[Nn]o|pp?|ch|chap|sec|vol|ca|etc|al|[ap]\.m)\.\s+$/
const initials = /(?:^| )[A-WYZ]\. [A-WYZ]\. /
/** `Intl.Segmenter` never starts a sentence with a lower-case letter. After a value or a long word, or in `pH`, it should. */
const lowerCaseStart = /(?<=(?:\bX|[%)]|\p{L}{6})\.\s{1,3})[a-z]|(?<=\.\s{1,3})[a-z](?=[A-Z])/gu

const segmenters = new Map<string, Intl.Segmenter>()

/**
 * `pieces` are runs of text and atoms, such as values, code and formulas, which are never split or looked into.
 * A line break is a space, and U+2029 always ends a sentence. White space stays with the sentence before it.
 */
export function splitSentences<Atom extends object>(pieces: (string | Atom)[], lang: string): (string | Atom)[][] {
  const texts = pieces.map((piece) => (typeof piece === 'string' ? piece.replaceAll('\n', ' ') : standIn))
  const starts = sentenceStarts(texts.join(''), lang).reverse()
  let sentence: (string | Atom)[] = []
  const sentences = [sentence]
  let offset = 0
  for (const piece of pieces) {
    const end = offset + (typeof piece === 'string' ? piece : standIn).length
    let from = 0
    while ((starts.at(-1) ?? end) < end) {
      const to = (starts.pop() as number) - offset
      if (typeof piece === 'string') sentence.push(piece.slice(from, to))
      sentence = []
      sentences.push(sentence)
      from = to
    }
    sentence.push(typeof piece === 'string' ? piece.slice(from) : piece)
    offset = end
  }
  return sentences
}

/** The offset of each sentence but the first. */
function sentenceStarts(text: string, lang: string): number[] {
  const [language = 'en'] = lang.split('-')
  const segmenter = segmenters.get(language) ?? new Intl.Segmenter([language, 'en'], { granularity: 'sentence' })
  segmenters.set(language, segmenter)
  const segments = segmenter.segment(text.replace(lowerCaseStart, (letter) => letter.toUpperCase()))
  return Array.from(segments, ({ index }) => index).filter((index) => index > 0 && !followsAbbreviation(text, index))
}

function followsAbbreviation(text: string, index: number): boolean {
  const [before, after] = [text.slice(Math.max(0, index - 12), index), text.slice(index, index + 3)]
  if (abbreviation.test(before) || initials.test(before.slice(-7) + after)) return true
  return beforeValue.test(before) && /^(?:X(?!\p{L})|\P{Lu})/u.test(after)
}
