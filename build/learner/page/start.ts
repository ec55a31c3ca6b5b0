import '../../theme/client/page.ts'
import type { ScriptWords } from '../../strings/script-words.ts'
import { pageData } from './dom.ts'
import { useWords } from './words.ts'

/** Calls `enhance` once the page, and the words that it carries for its script, have been read. */
export function start(enhance: () => void): void {
  addEventListener('DOMContentLoaded', () => {
    useWords(pageData<ScriptWords>('sw:words') ?? [])
    enhance()
  })
}
