import { all, make } from '../../theme/client/dom.ts'
import { workWarningIn } from './work.ts'

/** Nothing can check an exercise without code, so its reader says when it is solved. */
export function enhanceTasks(): void {
  for (const row of all('.exercise > .tick')) {
    const exercise = row.parentElement as HTMLElement
    const box = Object.assign(make('input', ''), { type: 'checkbox', autocomplete: 'off' })
    const work = workWarningIn(row)
    work.watch(exercise.id, ({ solved }) => {
      box.checked = !!solved
      exercise.classList.toggle('solved', box.checked)
    })
    box.onchange = () => work.set(exercise.id, { solved: box.checked, started: true })
    row.firstElementChild?.prepend(box)
    row.hidden = false
  }
}
