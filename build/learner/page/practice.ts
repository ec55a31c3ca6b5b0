import { all, button, make, statusLine, tell } from '../../theme/client/dom.ts'
import { say } from './words.ts'
import type { Work } from './work.ts'

export function enhanceQuiz(quiz: HTMLElement, work: Work): void {
  const inputs = all<HTMLInputElement>('input', quiz).filter(({ name }) => name === quiz.id)
  const answer = quiz.querySelector<HTMLDetailsElement>(':scope > .answer')
  // A quiz that asks for a number has one field, and a script of its own.
  if (!answer || !inputs[1]) return
  const status = statusLine()
  const chosen = (): number[] => inputs.flatMap((input, index) => (input.checked ? index : []))

  const judge = (): boolean => {
    const isRight = inputs.every((input) => input.checked === input.closest('li')?.hasAttribute('data-right'))
    const verdict = isRight ? 'workRight' : 'workWrong'
    tell(status, say(chosen().length === 0 ? 'workChoose' : verdict), isRight ? 'good' : 'bad')
    // A wrong answer leaves the explanation closed, for another try.
    if (isRight) answer.open = true
    return isRight
  }

  // Otherwise, after Back, the browser would restore the form's old state over the saved one.
  for (const input of inputs) input.autocomplete = 'off'
  work.watch(quiz.id, (saved, isOwn) => {
    for (const [index, input] of inputs.entries())
      input.checked = Array.isArray(saved.chosen) && saved.chosen.includes(index)
    if (!isOwn) answer.open = false
    if (saved.submitted) judge()
    else if (!isOwn) status.replaceChildren()
  })
  quiz.addEventListener('change', () => {
    status.replaceChildren()
    work.set(quiz.id, { chosen: chosen(), submitted: false, started: true })
  })
  const submit = button('doSubmit', say('workSubmit'), () =>
    work.set(quiz.id, { chosen: chosen(), submitted: chosen().length > 0, ...(judge() && { solved: true }) }),
  )
  answer.before(make('div', 'actions', submit, status))
}

export function enhancePrediction(prediction: HTMLElement, work: Work): void {
  const field = all<HTMLTextAreaElement>('textarea', prediction).at(-1)
  if (!field) return
  const covers = all<HTMLDetailsElement>(`[data-predict="${prediction.id}"]`)
  field.autocomplete = 'off'
  work.watch(prediction.id, ({ note = '', revealed = false }) => {
    if (field.value !== note) field.value = note
    for (const cover of covers) cover.open = revealed
  })
  field.oninput = () => work.set(prediction.id, { note: field.value })
  for (const cover of covers) {
    // `toggle` also fires when `watch` above sets `open`.
    cover.ontoggle = () =>
      cover.open !== !!work.get(prediction.id).revealed && work.set(prediction.id, { revealed: cover.open })
  }
}

/** Each hint is offered once the one before it has been opened. */
export function enhanceExercise(exercise: HTMLElement, work: Work): void {
  const hints = all<HTMLDetailsElement>(':scope > .hint', exercise)
  work.watch(exercise.id, ({ hints: opened = 0, solved }) => {
    for (const [index, hint] of hints.entries()) {
      hint.hidden = index > opened
      if (index >= opened) hint.open = false
    }
    exercise.classList.toggle('solved', !!solved)
  })
  for (const [index, hint] of hints.entries()) {
    hint.ontoggle = () =>
      hint.open && work.set(exercise.id, { hints: Math.max(index + 1, work.get(exercise.id).hints ?? 0) })
  }
  exercise.querySelector('.title')?.append(make('span', 'badge good', say('workSolved')))
}
