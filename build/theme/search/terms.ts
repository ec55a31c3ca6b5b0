import { foldDigits, foldWord } from './fold.ts'

/** A word of a text, as it is indexed, and where it stands. */
export interface Term {
  term: string
  start: number
  end: number
}

const unspaced = /[\p{scx=Han}\p{scx=Hira}\p{scx=Kana}\p{sc=Thai}\p{sc=Laoo}\p{sc=Khmr}\p{sc=Mymr}]/u.source
const letter = '[\\p{L}\\p{M}]'
/** After a word, a number or a bracket, it is a hyphen or a subtraction. */
const minus = /(?<![\p{L}\p{M}\p{N})\]%-])[-−]/u.source
const digits = /\p{Nd}+(?:[.,\u066b\u066c]\p{Nd}+|[\u00a0\u202f\u2009'’]\p{Nd}{3}(?!\p{Nd}))*/u.source
/** As in `.05`, or the format `'.0%'`, which is not the value 0%. */
const point = /(?<![\p{L}\p{M}\p{N})\].])\./u.source
const percent = /[ \u00a0\u202f]?[%\u066a％]/u.source
// A number keeps its separators and signs, and a word its vowel signs and joiners.
const pattern = new RegExp(
  [
    `((?:(?=${letter})${unspaced})+)`,
    `(${minus})?(\\p{Sc})?((?:${point})?${digits})(${percent})?`,
    '[\\p{No}\\p{Nl}]+',
    `(?:(?!${unspaced})${letter}|\\u200c|\\u200d|\\u00ad)+`,
  ].join('|'),
  'gu',
)

/** The digits of a number's term, or nothing for a word's. */
export const digitsOf = (term: string): string | undefined => /^[\d.]+/.exec(term)?.[0]

/**
 * A number's term starts with its digits, so that they alone find it: that of −3.5% is `3.5%-`.
 *
 * Writing systems without spaces are cut into bigrams: overlapping pairs of characters.
 * `Intl.Segmenter` would cut a short query and a sentence differently, and then miss the word.
 */
export function terms(text: string): Term[] {
  const found: Term[] = []
  for (const match of text.matchAll(pattern)) {
    const [word, run, sign, currency = '', number, share] = match
    let start = match.index
    if (number) {
      const term = `${foldDigits(number)}${share ? '%' : ''}${currency}${sign ? '-' : ''}`
      found.push({ term, start, end: start + word.length })
      continue
    }
    const characters = run ? [...run] : [word]
    characters.forEach((character, i) => {
      const piece = character + (characters[i + 1] ?? '')
      const term = foldWord(piece)
      if (term) found.push({ term, start, end: start + piece.length })
      start += character.length
    })
  }
  return found
}
