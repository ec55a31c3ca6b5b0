import { all, button, make, statusLine } from './dom.ts'
import { say } from './words.ts'
import type { Work } from './work.ts'

export function keepQuiz(quiz: HTMLElement, work: Work): void {
  const inputs = all<HTMLInputElement>('input', quiz).filter(({ name }) => name === quiz.id)
  const answer = quiz.querySelector<HTMLDetailsElement>(':scope > .answer')
  if (!answer) return
  const status = statusLine()
  const chosen = (): number[] => inputs.flatMap((input, index) => (input.checked ? index : []))

  function judge(): boolean {
    const isRight = inputs.every((input) => input.checked === input.closest('li')?.hasAttribute('data-right'))
    status.className = `status ${isRight ? 'good' : 'bad'}`
    status.replaceChildren(say(chosen().length === 0 ? 'workChoose' : isRight ? 'workRight' : 'workWrong'))
    // A wrong answer leaves the explanation closed, for another try.
    if (isRight && answer) answer.open = true
    return isRight
  }

  const saved = work.get(quiz.id)
  for (const [index, input] of inputs.entries())
    input.checked = Array.isArray(saved.chosen) && saved.chosen.includes(index)
  if (saved.submitted) judge()
  quiz.addEventListener('change', () => {
    status.replaceChildren()
    work.set(quiz.id, { chosen: chosen(), submitted: false, started: true })
  })
  const submit = button('', say('workSubmit'), () =>
    work.set(quiz.id, { submitted: chosen().length > 0, ...(judge() && { solved: true }) }),
  )
  answer.before(make('div', 'actions', submit, status))
}

export function keepPrediction(prediction: HTMLElement, work: Work): void {
  const field = all<HTMLTextAreaElement>('textarea', prediction).at(-1)
  const { note = '', revealed = false } = work.get(prediction.id)
  if (!field) return
  field.value = note
  field.oninput = () => work.set(prediction.id, { note: field.value })
  const covers = all<HTMLDetailsElement>(`[data-predict="${prediction.id}"]`)
  for (const cover of covers) {
    cover.open = revealed
    cover.ontoggle = () => {
      for (const other of covers) other.open = cover.open
      work.set(prediction.id, { revealed: cover.open })
    }
  }
}

/** Each hint is offered once the one before it has been opened. */
export function keepExercise(exercise: HTMLElement, work: Work): void {
  const hints = all<HTMLDetailsElement>(':scope > .hint', exercise)
  function offer(): void {
    const opened = work.get(exercise.id).hints ?? 0
    for (const [index, hint] of hints.entries()) hint.hidden = index > opened
  }
  for (const [index, hint] of hints.entries()) {
    hint.ontoggle = () => {
      work.set(exercise.id, { hints: Math.max(index + 1, work.get(exercise.id).hints ?? 0) })
      offer()
    }
  }
  offer()
  exercise.classList.toggle('solved', !!work.get(exercise.id).solved)
  exercise.querySelector('.title')?.append(make('span', 'badge good', say('workSolved')))
}
