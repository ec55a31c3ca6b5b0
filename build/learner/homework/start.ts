import type { ScriptWords } from '../../strings/script-words.ts'
import { pageData } from '../../theme/client/dom.ts'
import { useWords } from '../page/words.ts'

/** For a script that a page loads beside `work.js`. It calls `enhance` once that has done its part. */
export function startAfterWork(enhance: () => void): void {
  addEventListener('DOMContentLoaded', () => {
    useWords(pageData<ScriptWords>('sw:words') ?? [])
    enhance()
  })
}
