import { markDoneLessons } from '../../theme/client/done.ts'
import { button, type Content, make, statusLine } from './dom.ts'
import { say } from './words.ts'
import { type Work, workOn } from './work.ts'

export const lessonId = (): string => document.body.dataset.page as string

/** The footer's status line. */
export const note = statusLine()

/** The work on this page's lesson. The footer says so if it cannot be kept. */
export function lessonWork(): Work {
  return workOn(lessonId(), () => {
    if (!note.hasChildNodes()) note.append(say('workNotKept'))
    note.classList.add('bad')
  })
}

/** What a learner can do with the lesson as a whole: mark it as done, and press `others`. */
export function addFooter(work: Work, ...others: Content[]): void {
  const isDone = (): boolean => !!work.get('done').done
  const done = button('finish', say('workMarkDone'), () => {
    work.set('done', { done: !isDone() })
    done.ariaPressed = String(isDone())
    markDoneLessons((id) => (id === lessonId() ? isDone() : undefined))
  })
  done.ariaPressed = String(isDone())
  document.querySelector('main > footer')?.before(make('div', 'actions my-work', done, ...others, note))
}
