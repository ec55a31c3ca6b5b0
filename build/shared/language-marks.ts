/** The pattern of ` [hi]` inside a line, which captures its tag. With a bracket next, it is the text of a link. */
export const markInLine = (others: string[]): string => `\\s\\[(${others.join('|')})\\](?![([]):?`

/** A mark's tag, as `languages` spells it. */
export const languageNamed = (tag: string, languages: string[]): string =>
  languages.find((lang) => lang.toLowerCase() === tag.toLowerCase()) ?? tag

/** One line of text and its translations, which follow their marks, as in `Rate [hi] दर`. `others` are the languages. */
export function splitAtMarks(
  text: string,
  others: string[],
): { own: string; translations: [lang: string, text: string][] } {
  if (others.length === 0 || !text.includes('[')) return { own: text, translations: [] }
  const [own = '', ...marked] = text.split(new RegExp(`${markInLine(others)}(?=\\s*\\S)`, 'i'))
  const tags = marked.filter((_, index) => index % 2 === 0)
  return {
    own: own.trimEnd(),
    translations: tags.map((tag, index) => [languageNamed(tag, others), marked[2 * index + 1]?.trim() ?? '']),
  }
}
