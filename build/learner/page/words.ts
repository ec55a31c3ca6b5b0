import { fill } from '../../strings/fill.ts'
import type { ScriptWords } from '../../strings/script-words.ts'
import type { StringKey } from '../../strings/strings.ts'
import { make, withCode } from './dom.ts'

type Blanks = Record<string, string | number>

let languages: ScriptWords = []

export function useWords(words: ScriptWords): void {
  languages = words
}

/** A text in each of the page's languages, marked as the theme's are, so that it follows the reader's choice. */
export function say(key: StringKey, blanks: Blanks = {}): HTMLElement {
  const [, ...translated] = languages.map(([lang]) => lang)
  const versions = languages.map(([lang, words], index) => {
    const pieces = withCode(words[key] ?? '', (piece) => fill(piece, blanks))
    const version = Object.assign(make('span', index > 0 ? 'variant' : '', ...pieces), { lang, hidden: index > 0 })
    if (index === 0) version.dataset.translated = translated.join(' ')
    return version
  })
  return make('span', '', ...versions)
}

/** For where markup cannot go: the text in the language that is chosen now. */
export function said(key: StringKey, blanks: Blanks = {}): string {
  const chosen = languages.find(([lang]) => lang === document.documentElement.dataset.language) ?? languages[0]
  return fill(chosen?.[1][key] ?? '', blanks)
}
