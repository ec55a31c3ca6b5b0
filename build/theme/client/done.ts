import { all } from './dom.ts'
import { readStored, workKey } from './storage.ts'

/** Ticks the links to lessons that the reader has marked as done. */
export function markDoneLessons(): void {
  for (const link of all('[data-lesson]')) {
    const tick = link.querySelector('.tick')
    if (!readStored(workKey(link.dataset.lesson as string, 'done'))?.includes('"done":true')) tick?.remove()
    else if (!tick) link.insertAdjacentHTML('beforeend', '<b class="tick"> ✓</b>')
  }
}
