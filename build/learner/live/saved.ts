// Loaded as a page opens with saved edits. It has every language's words, which is lighter than a lesson's data can be.
import { scriptWords } from '../../strings/script-words.ts'
import { pageLanguages } from '../../theme/client/page-languages.ts'
import type { CellView } from '../page/cell-view.ts'
import { useWords } from '../page/words.ts'
import type { Work } from '../page/work.ts'
import { savedEditOf } from './display/saved-edit.ts'

export function showSavedEdit(view: CellView, work: Work): void {
  useWords(scriptWords(pageLanguages(), /^live/))
  savedEditOf(view, work)
}
