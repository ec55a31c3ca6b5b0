// The page's `say` and `said`, with `{blanks}` and code in backticks. The page's own script needs neither.
import { fill, type StringKey } from '../../strings/strings.ts'
import { all, withCode } from '../../theme/client/dom.ts'
import { onLanguageChange } from '../../theme/client/page-languages.ts'
import * as page from '../page/words.ts'

type Blanks = Record<string, string | number>

export const say = (key: StringKey, blanks: Blanks = {}): HTMLElement =>
  page.say(key, (text) => withCode(text, (piece) => fill(piece, blanks)))

/** By its text, how to say again what has been said. */
const sayings = new Map<string | null, () => string>()

/** Where the text is a `title` or an `aria-label`, it follows the reader's later choices too. */
export function said(key: StringKey, blanks: Blanks = {}): string {
  if (sayings.size === 0) onLanguageChange(sayAgain)
  const text = fill(page.said(key), blanks)
  sayings.set(text, () => said(key, blanks))
  return text
}

function sayAgain(): void {
  for (const name of ['title', 'aria-label']) {
    for (const element of all(`[${name}]`)) {
      const text = sayings.get(element.getAttribute(name))?.()
      if (text) element.setAttribute(name, text)
    }
  }
}
