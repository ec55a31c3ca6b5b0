import { button, type Content, make, statusLine } from '../../theme/client/dom.ts'
import { markDoneLessons } from '../../theme/client/done.ts'
import { unsaved } from '../../theme/client/storage.ts'
import { say } from './words.ts'
import { type Work, workOn } from './work.ts'

export const lessonId = (): string => document.body.dataset.page as string

/** The footer's status line. */
export const note = statusLine()

let warning: HTMLElement | undefined

/** Shows a warning for as long as localStorage refuses any work: under the field that the reader types in, if any. */
export function warnIfUnsaved(): void {
  const focused = document.activeElement
  const field = focused?.closest('.code, .predict > label')
  warning ??= Object.assign(make('span', 'unsaved', say('workNotKept')), { role: 'alert' })
  if (unsaved.size === 0) warning.remove()
  else if (!warning.parentElement?.contains(focused)) field ? field.after(warning) : note.append(warning)
}

export const lessonWork = (): Work => workOn(lessonId(), warnIfUnsaved)

/** Adds the buttons for the lesson as a whole: "Mark as done", then `others`. */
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
