import { type Amount, judge, type NumberQuestion, type Verdict } from '../../shared/number-answer.ts'
import { withMarks } from '../../shared/number-marks.ts'
import { all, button, make, statusLine, tell } from '../../theme/client/dom.ts'
import { say } from '../page/words.ts'
import { marksIn } from '../page-marks.ts'
import { workWarningIn } from './work.ts'

/** What the event `sw:values` carries: a value as the reader's run has it, if the page shows that. */
export type ReadersValue = (name: { key: string; spec?: string }) => Amount | undefined

export function enhanceNumberQuizzes(): void {
  for (const row of all('.your-number')) enhance(row, row.closest('.quiz') as HTMLElement)
}

function enhance(row: HTMLElement, quiz: HTMLElement): void {
  const published: NumberQuestion = JSON.parse(row.dataset.question as string)
  const field = row.querySelector('input') as HTMLInputElement
  const answer = quiz.querySelector(':scope > .answer') as HTMLDetailsElement
  const status = statusLine()
  const actions = make('div', 'actions', button('doSubmit', say('workSubmit'), submit), status)
  const work = workWarningIn(actions)
  const words = (key: string): Node => (row.querySelector(`[data-words=${key}]`) as Node).cloneNode(true)
  let question = published
  const asked = (): string => `${question.answer.text} ${question.tolerance?.text ?? ''}`.trim()

  const written = answer.querySelector('.right-answers bdi') as HTMLElement
  const turned = Object.assign(make('bdi', ''), { dir: 'ltr' })
  written.after(turned)

  /** The answer is shown with the marks by which a typed one is read, or `1,502` would be another number in German. */
  function showAnswer(): void {
    const marks = marksIn(document.documentElement.lang)
    const { answer, tolerance, isPercent, unit } = question
    const numbers = answer.text + (tolerance ? ` ± ${tolerance.text}${isPercent ? '%' : ''}` : '')
    const shown = withMarks(numbers, marks)
    written.hidden = shown !== withMarks(numbers, marksIn())
    turned.textContent = written.hidden ? `${shown} ${unit ?? ''}`.trim() : ''
  }

  function showVerdict(): Verdict {
    const verdict = judge(field.value, question, marksIn(document.documentElement.lang))
    const own = { unreadable: 'numberAsk', rounded: 'numberMoreDigits' }[verdict as string]
    const isRight = verdict === 'right'
    tell(status, own ? words(own) : say(isRight ? 'workRight' : 'workWrong'), isRight ? 'good' : 'bad')
    field.ariaInvalid = String(!isRight)
    // A wrong answer leaves the explanation closed, for another try.
    if (isRight) answer.open = true
    return verdict
  }

  /** A verdict stands only while the answer is the one that it was given for. */
  function showSaved(): void {
    const { submitted, against } = work.get(quiz.id)
    if (submitted && against === asked()) showVerdict()
    else {
      status.replaceChildren()
      field.ariaInvalid = null
    }
  }

  function submit(): void {
    const verdict = showVerdict()
    const judged = { typed: field.value, submitted: true, against: asked() }
    if (verdict !== 'unreadable') work.set(quiz.id, { ...judged, ...(verdict === 'right' && { solved: true }) })
  }

  function noteTyping(): void {
    work.set(quiz.id, { typed: field.value, submitted: false, started: true })
    showSaved()
  }

  work.watch(quiz.id, ({ typed = '' }, isOwn) => {
    if (isOwn) return
    field.value = typed
    answer.open = false
    showSaved()
  })
  field.oninput = noteTyping
  field.onkeydown = (event) => {
    if (event.key === 'Enter' && !event.isComposing) submit()
  }
  addEventListener('sw:values', (event) => {
    const readersValue = (event as CustomEvent<ReadersValue>).detail
    const now = (amount: Amount): Amount => (amount.key && readersValue({ ...amount, key: amount.key })) || amount
    const before = asked()
    question = {
      ...published,
      answer: now(published.answer),
      tolerance: published.tolerance && now(published.tolerance),
    }
    if (asked() !== before) showSaved()
    showAnswer()
  })
  new MutationObserver(showAnswer).observe(document.documentElement, { attributeFilter: ['lang'] })
  showAnswer()

  const sign = make(
    'span',
    '',
    Object.assign(make('span', '', '+/−'), { ariaHidden: 'true' }),
    make('span', 'sr-only', words('numberSign')),
  )
  row.append(
    button('sign', sign, () => {
      field.value = field.value.trim().replace(/^[-−+]?/, (typed) => (/[-−]/.test(typed) ? '' : '-'))
      noteTyping()
      field.focus()
    }),
  )
  answer.before(actions)
}
