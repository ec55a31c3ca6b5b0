import { markDoneLessons } from '../../theme/client/done.ts'
import { button, make, statusLine } from './dom.ts'
import { said, say } from './words.ts'
import { clearWork, type Work } from './work.ts'

const note = statusLine()

export function warnOfForgetting(): void {
  if (!note.hasChildNodes()) note.append(say('workNotKept'))
  note.classList.add('bad')
}

/** What a learner can do with the lesson as a whole. */
export function addFooter(
  lesson: string,
  work: Work,
  download?: (pressed: HTMLElement, status: HTMLElement) => unknown,
): void {
  const isDone = (): boolean => !!work.get('done').done
  const done = button('finish', say('workMarkDone'), () => {
    work.set('done', { done: !isDone() })
    done.ariaPressed = String(isDone())
    markDoneLessons((id) => (id === lesson ? isDone() : undefined))
  })
  done.ariaPressed = String(isDone())
  const clear = button('', say('workClear'), () => confirm(`${said('workClear')}?`) && clearWork(lesson))
  const notebook: HTMLElement = button('', say('workNotebook'), () => download?.(notebook, note))
  document
    .querySelector('main > footer')
    ?.before(make('div', 'actions my-work', done, download && notebook, clear, note))
}
