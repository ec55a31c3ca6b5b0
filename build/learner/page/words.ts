import type { ScriptWords } from '../../strings/script-words.ts'
import type { StringKey } from '../../strings/strings.ts'
import { type Content, make } from '../../theme/client/dom.ts'

let languages: ScriptWords = []

export function useWords(words: ScriptWords): void {
  languages = words
}

const writtenIn = (key: StringKey): ScriptWords => languages.filter(([, words]) => words[key])

/** A string in each of the page's languages, with the markup of `variantsHtml`, so that the reader's choice shows one. */
export function say(key: StringKey, format = (text: string): Content[] => [text]): HTMLElement {
  const written = writtenIn(key)
  const [, ...translated] = written.map(([lang]) => lang)
  const versions = written.map(([lang, words], index) => {
    const pieces = format(words[key] as string)
    const version = Object.assign(make('span', index > 0 ? 'variant' : '', ...pieces), { lang, hidden: index > 0 })
    if (index === 0) version.dataset.translated = translated.join(' ')
    return version
  })
  return make('span', '', ...versions)
}

/** For where markup cannot go: the text in the language that is chosen now. */
export function said(key: StringKey): string {
  const written = writtenIn(key)
  const chosen = written.find(([lang]) => lang === document.documentElement.lang) ?? written[0]
  return chosen?.[1][key] ?? ''
}
