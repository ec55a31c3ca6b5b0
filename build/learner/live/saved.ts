// Loaded as a page opens with saved edits.
import { pageData } from '../../theme/client/dom.ts'
import type { CellView } from '../page/cell-view.ts'
import { useWords } from '../page/words.ts'
import type { Work } from '../page/work.ts'
import type { Manifest } from '../program.ts'
import { savedEditOf } from './display/saved-edit.ts'

export function showSavedEdit(view: CellView, work: Work): void {
  useWords(pageData<Manifest>('sw:cells')?.words ?? [])
  savedEditOf(view, work)
}
