/** One line of text and its translations, which follow their marks, as in `Rate [hi] दर`. `others` are the languages. */
export function splitAtMarks(
  text: string,
  others: string[],
): { own: string; translations: [lang: string, text: string][] } {
  const [own = '', ...marked] = others.length > 0 ? text.split(new RegExp(` \\[(${others.join('|')})\\] `)) : [text]
  const languages = marked.filter((_, index) => index % 2 === 0)
  return { own, translations: languages.map((lang, index) => [lang, marked[2 * index + 1] ?? '']) }
}
