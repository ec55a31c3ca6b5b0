/** A word of a text, as it is indexed, and where it stands. */
export interface Term {
  term: string
  start: number
  end: number
}

const unspaced = /[\p{scx=Han}\p{scx=Hira}\p{scx=Kana}\p{sc=Thai}\p{sc=Laoo}\p{sc=Khmr}\p{sc=Mymr}]/u.source
const letter = '[\\p{L}\\p{M}]'
// A number keeps its separators, and a word its vowel signs and joiners.
const pattern = new RegExp(
  `((?:(?=${letter})${unspaced})+)|\\p{N}+(?:[.,]\\p{N}+)*|(?:(?!${unspaced})${letter}|\\u200c|\\u200d)+`,
  'gu',
)

/** Drops what people type in more than one way: case, accents, the nukta, joiners and thousands separators. */
function fold(word: string): string {
  if (/^[a-z]+$/.test(word)) return word
  return word
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[\u0300-\u036f]|\u093c|\u200c|\u200d|,(?=\d\d)/g, '')
    .replaceAll('\u0901', '\u0902')
}

/**
 * Writing systems without spaces are cut into bigrams: overlapping pairs of characters.
 * `Intl.Segmenter` would cut a short query and a sentence differently, and then miss the word.
 */
export function terms(text: string): Term[] {
  const found: Term[] = []
  for (const { 0: word, 1: run, index } of text.matchAll(pattern)) {
    let start = index
    const characters = run ? [...run] : [word]
    characters.forEach((character, i) => {
      const piece = character + (characters[i + 1] ?? '')
      found.push({ term: fold(piece), start, end: start + piece.length })
      start += character.length
    })
  }
  return found
}
