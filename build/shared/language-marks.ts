/** One line of text and its translations, which follow their marks, as in `Rate [hi] दर`. `others` are the languages. */
export function splitAtMarks(
  text: string,
  others: string[],
): { own: string; translations: [lang: string, text: string][] } {
  if (others.length === 0 || !text.includes('[')) return { own: text, translations: [] }
  // With a bracket next, it is the text of a link.
  const [own = '', ...marked] = text.split(new RegExp(`\\s\\[(${others.join('|')})\\](?![([]):?(?=\\s*\\S)`, 'i'))
  const languageOf = (mark: string): string => others.find((lang) => lang.toLowerCase() === mark.toLowerCase()) ?? mark
  const marks = marked.filter((_, index) => index % 2 === 0)
  return {
    own: own.trimEnd(),
    translations: marks.map((mark, index) => [languageOf(mark), marked[2 * index + 1]?.trim() ?? '']),
  }
}
