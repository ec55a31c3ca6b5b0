// Tables, figures, lists of values and controls stand once on a page, so they take the marks of the chosen language.
import type { Input } from '../../render/controls/markup.ts'
import { marksOf, turnMarks } from '../../shared/number-marks.ts'
import { all } from './dom.ts'

const state = document.documentElement.dataset

/** `data-numbers` has the positions of the numbers that no class tells from text. */
function numbersIn(result: HTMLElement): HTMLElement[] {
  const listed = new Set(result.dataset.numbers?.split(' '))
  return all('td, dd, svg text', result).filter((each, index) => each.matches('.number') || listed.has(`${index}`))
}

function showsNumbers(row: HTMLElement): boolean {
  const { control }: Input = JSON.parse(row.dataset.input as string)
  return (control.kind === 'choice' ? control.options : [control.initial]).every((value) => typeof value === 'number')
}

function rewrite(chosen: string | undefined): void {
  const turnerOf = (element: Element): ((text: string) => string) => {
    const own = element.closest('[lang]:not(.translation)')?.getAttribute('lang') ?? ''
    return (text) => turnMarks(text, marksOf(state.marks ?? own), marksOf(chosen ?? own))
  }
  const turnAll = (elements: HTMLElement[], turn: (text: string) => string): void => {
    for (const { firstChild: text } of elements) if (text instanceof Text) text.data = turn(text.data)
  }
  for (const result of all('[data-numbers]:not(.translation *)')) turnAll(numbersIn(result), turnerOf(result))
  for (const row of all('[data-input]').filter(showsNumbers)) {
    const turn = turnerOf(row)
    turnAll(all('.reading, option, [role=radiogroup] bdi', row), turn)
    for (const field of all<HTMLInputElement>('[aria-valuetext]:not(.handle)', row)) {
      field.setAttribute('aria-valuetext', turn(field.getAttribute('aria-valuetext') as string))
      if (field.matches('.exact')) field.value = turn(field.value)
    }
  }
  if (chosen) state.marks = chosen
  else delete state.marks
}

/** With no language, they go back to the lesson's own. A lesson that has run takes the change over, to redraw around it. */
export function showResultMarks(chosen?: string): void {
  if (chosen === state.marks) return
  const detail = (): void => rewrite(chosen)
  if (dispatchEvent(new CustomEvent('sw:marks', { detail, cancelable: true }))) detail()
}
