import { make } from '../../theme/client/dom.ts'
import { onStorageChange } from '../../theme/client/storage.ts'
import { storedKeys } from './stored.ts'
import { say } from './words.ts'
import type { Work } from './work.ts'

/** Lists the code and notes whose cells and questions the author has since changed, for the learner to copy from. */
export function addEarlierWork(lesson: string, work: Work, footer: HTMLElement): void {
  const list = make('div', '')
  const box = make('details', 'prose earlier', make('summary', '', say('workEarlier')), list)
  function show(): void {
    const texts = storedKeys(lesson)
      .sort()
      .flatMap((key) => {
        const item = key.split('#')[1] as string
        const { code, note, beforeReset } = work.get(item)
        return (!work.isWatched(item) && (code ?? note ?? beforeReset)) || []
      })
    // Writing the list again would drop the selection of a learner who is copying from it.
    if (texts.join('') !== list.textContent) list.replaceChildren(...texts.map((text) => make('pre', '', `${text}`)))
    if (texts.length === 0) box.remove()
    else if (!box.isConnected) footer.before(box)
  }
  show()
  onStorageChange(show)
}
