// Brings the ways in which people type one word, or one number, to one form.

/** Accents, the nukta, Hebrew and Arabic vowel points, the tatweel, joiners and soft hyphens. */
const optionalMarks = /[\u0300-\u036f]|[\u0591-\u05c7]|[\u064b-\u065f]|\u0670|\u093c|\u09bc|\u0a3c|\u0640|\p{Cf}/gu

/** Letters that Unicode does not decompose, and what is typed for them. */
const letters: Record<string, string> = {
  ß: 'ss',
  æ: 'ae',
  œ: 'oe',
  ø: 'o',
  ł: 'l',
  đ: 'd',
  ı: 'i',
  ς: 'σ',
  '\u0901': '\u0902',
  '\u0949': '\u093e',
  ऑ: 'आ',
  ى: 'ي',
  ی: 'ي',
  ک: 'ك',
  ة: 'ه',
}

export function foldWord(word: string): string {
  if (/^[a-z]+$/.test(word)) return word
  return (
    word
      .normalize('NFKD')
      .toLowerCase()
      .replace(optionalMarks, '')
      .replace(/./gu, (letter) => letters[letter] ?? letter)
      // Hindi writes a nasal before a consonant either way (हिन्दी, हिंदी), and also the glide in गये and गए.
      .replace(/[ङञणनम]\u094d(?=[क-घच-झट-ढत-धप-भश-स])/g, '\u0902')
      .replace(/(?<=[^\u094d])य([\u0947\u0940])/g, (_, vowel) => (vowel === '\u0947' ? 'ए' : 'ई'))
  )
}

/** Unicode lists each script's digits in a row, from zero. */
function asciiDigit(digit: string): string {
  const code = digit.codePointAt(0) as number
  let zero = code
  while (/\p{Nd}/u.test(String.fromCodePoint(zero - 1))) zero--
  return String((code - zero) % 10)
}

const groupedByCommas = /^[1-9]\d{0,2}(?:,\d{2,3})*,\d{3}(?:\.\d+)?$/
const groupedByPoints = /^[1-9]\d{0,2}\.\d{3}(?:(?:\.\d{3})+|(?:\.\d{3})*,\d+)$/

/** Gives ASCII digits with a decimal point and no groups. A lone comma before three digits is taken for a group's. */
export function foldDigits(typed: string): string {
  if (/^\d+$/.test(typed)) return typed
  const plain = typed
    .replace(/(?!\d)\p{Nd}/gu, asciiDigit)
    .replaceAll('\u066b', '.')
    .replace(/[^\d.,]/g, '')
  if (groupedByCommas.test(plain)) return plain.replaceAll(',', '')
  return (groupedByPoints.test(plain) ? plain.replaceAll('.', '') : plain).replaceAll(',', '.')
}
