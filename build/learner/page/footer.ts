import { markDoneLessons } from '../../theme/client/done.ts'
import { unsaved } from '../../theme/client/storage.ts'
import { button, type Content, make, statusLine } from './dom.ts'
import { say } from './words.ts'
import { type Work, workOn } from './work.ts'

export const lessonId = (): string => document.body.dataset.page as string

/** The footer's status line. */
export const note = statusLine()

/** The page says so for as long as any work cannot be kept. */
export function warnIfUnsaved(): void {
  const warning = note.querySelector('.unsaved')
  if (unsaved.size === 0) warning?.remove()
  else if (!warning) note.append(make('span', 'bad unsaved', say('workNotKept')))
}

export const lessonWork = (): Work => workOn(lessonId(), warnIfUnsaved)

/** What a learner can do with the lesson as a whole: mark it as done, and press `others`. */
export function addFooter(work: Work, ...others: Content[]): HTMLElement {
  const done = button('finish', say('workMarkDone'), () => work.set('done', { done: done.ariaPressed !== 'true' }))
  work.watch('done', (saved) => {
    done.ariaPressed = String(!!saved.done)
    markDoneLessons()
  })
  const footer = make('div', 'actions my-work', done, ...others, note)
  document.querySelector('main > footer')?.before(footer)
  return footer
}
