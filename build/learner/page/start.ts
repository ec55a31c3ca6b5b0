import '../../theme/client/page.ts'
import type { ScriptWords } from '../../strings/script-words.ts'
import { pageData } from '../../theme/client/dom.ts'
import { useWords } from './words.ts'

/** Calls `enhance` once the page has been parsed, and the strings in its JSON are ready for `say`. */
export function start(enhance: () => void): void {
  addEventListener('DOMContentLoaded', () => {
    useWords(pageData<ScriptWords>('sw:words') ?? [])
    enhance()
  })
}
