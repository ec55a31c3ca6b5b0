// Loaded as a page opens with saved edits. It has every language's words, which is lighter than a lesson's data can be.
import { type ScriptWords, scriptWords } from '../../strings/script-words.ts'
import { pageData } from '../../theme/client/dom.ts'
import type { CellView } from '../page/cell-view.ts'
import { useWords } from '../page/words.ts'
import type { Work } from '../page/work.ts'
import { savedEditOf } from './display/saved-edit.ts'

export function showSavedEdit(view: CellView, work: Work): void {
  const [lang = 'en', ...others] = (pageData<ScriptWords>('sw:words') ?? []).map(([tag]) => tag)
  useWords(scriptWords(lang, others, /^live/))
  savedEditOf(view, work)
}
