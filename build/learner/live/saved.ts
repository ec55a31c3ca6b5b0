// Loaded as a page opens with saved edits. It has every language's words, which is lighter than a lesson's data can be.
import { type ScriptWords, scriptWords } from '../../strings/script-words.ts'
import type { CellView } from '../page/cell-view.ts'
import { pageData } from '../page/dom.ts'
import { useWords } from '../page/words.ts'
import type { Work } from '../page/work.ts'
import { savedEditOf } from './saved-edit.ts'

export function showSavedEdit(view: CellView, work: Work): void {
  const [lang = 'en', ...others] = (pageData<ScriptWords>('sw:words') ?? []).map(([tag]) => tag)
  useWords(scriptWords(lang, others, /^live/))
  savedEditOf(view, work)
}
