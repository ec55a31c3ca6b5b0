import { recall, workKey } from './site.ts'

/** Ticks the links to lessons that the reader has marked as done. `known` answers ahead of storage. */
export function markDoneLessons(known?: (lesson: string) => boolean | undefined): void {
  for (const link of document.querySelectorAll<HTMLElement>('[data-lesson]')) {
    const lesson = link.dataset.lesson as string
    link.querySelector('.tick')?.remove()
    if (known?.(lesson) ?? recall(workKey(lesson, 'done'))?.includes('"done":true'))
      link.insertAdjacentHTML('beforeend', '<b class="tick"> ✓</b>')
  }
}
