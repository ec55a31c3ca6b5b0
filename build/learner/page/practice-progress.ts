import { fill } from '../../strings/strings.ts'
import { all, button, make } from '../../theme/client/dom.ts'
import { isStorageShared, onStorageChange, unlessThrown } from '../../theme/client/storage.ts'
import { clearWork } from './stored.ts'
import { said, say } from './words.ts'
import { readItem } from './work.ts'

function showProgress(count: HTMLElement): void {
  const rows = all('[data-practice]')
  let solved = 0
  for (const row of rows) {
    const lesson = row.closest('section')?.querySelector<HTMLElement>('[data-lesson]')?.dataset.lesson ?? ''
    const item = readItem(lesson, row.dataset.practice as string)
    if (item.solved) solved++
    row.querySelector('.badge')?.remove()
    if (item.solved) row.prepend(make('span', 'badge good', say('workSolved')))
    else if (item.started || item.hints) row.prepend(make('span', 'badge', say('progressStarted')))
  }
  const meter = Object.assign(make('progress', ''), { max: rows.length, value: solved })
  const label = say('progressCount', (text) => [fill(text, { n: solved, total: rows.length })])
  count.replaceChildren(meter, label)
}

/** Adds the reader's progress to a course's practice page. */
export function addProgress(): void {
  const line = make('div', 'actions progress')
  document.querySelector('.listing')?.before(line)
  if (!unlessThrown(() => localStorage)) line.append(say('workNotKept'))
  else if (!isStorageShared) line.append(say('progressUnknown'))
  else {
    const count = make('label', '')
    const clear = button('', say('workClear'), () => confirm(said('progressClearAsk')) && clearWork())
    line.append(count, clear)
    showProgress(count)
    onStorageChange(() => showProgress(count))
  }
}
