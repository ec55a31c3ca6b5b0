import { markDoneLessons } from '../../theme/client/done.ts'
import { unsaved } from '../../theme/client/storage.ts'
import { button, type Content, make, statusLine } from './dom.ts'
import { say } from './words.ts'
import { type Work, workOn } from './work.ts'

export const lessonId = (): string => document.body.dataset.page as string

/** The footer's status line. */
export const note = statusLine()

/** The work on this page's lesson. The footer says so for as long as any of it cannot be kept. */
export function lessonWork(): Work {
  const warning = say('workNotKept')
  warning.className = 'bad unsaved'
  return workOn(lessonId(), () => {
    if (unsaved.size === 0) warning.remove()
    else if (!warning.isConnected) note.append(warning)
  })
}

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
