// Turns what the reader does at a control into settings.
import { type Control, type Setting, type Slider, takesWholeNumbers } from '../../executor/inputs.ts'
import { all } from '../../theme/client/dom.ts'
import { say } from '../live/words.ts'
import { isSliderKey } from './events.ts'
import { setAttributes } from './handles.ts'
import { clearNote, tellAt } from './note.ts'
import { nearestStep, stepCount, stepped, stepsOfKey } from './steps.ts'
import { exactText, typedNumber } from './typed-number.ts'

/** The input, or the seed, that an event is about. */
export interface Subject {
  control: Control
  spec?: string
  value: Setting
  set(value: Setting): void
}

/** In CSS pixels. A thumb covers a whole range in one stroke, and a tap that slips moves nothing. */
const stroke = { whole: 280, longestStep: 24, slip: 3 }

let drag: { pointer: number; x: number; from: number; hasMoved: boolean } | undefined

/** Greater values lie in the direction of the text, as on the browser's own slider. */
const forwardAt = (element: Element): number =>
  getComputedStyle(element.closest('article') ?? element).direction === 'rtl' ? -1 : 1

function onPointer(event: PointerEvent, slider: Slider, { value, set }: Subject): void {
  const { type, pointerId: pointer, clientX: x } = event
  if (type === 'pointerdown' && event.button === 0) drag = { pointer, x, from: value as number, hasMoved: false }
  if (drag?.pointer !== pointer) return
  // A scroll has taken the touch over, so the reader never meant to drag.
  if (type === 'pointercancel' && drag.hasMoved) set(drag.from)
  if (type === 'pointerup' || type === 'pointercancel') drag = undefined
  else if (type === 'pointermove' && (drag.hasMoved || Math.abs(x - drag.x) > stroke.slip)) {
    drag.hasMoved = true
    const pixels = Math.min(stroke.whole / stepCount(slider), stroke.longestStep)
    set(stepped(slider, drag.from, Math.round(((x - drag.x) * forwardAt(event.target as Element)) / pixels)))
  }
}

function whatIsAllowed(slider: Slider, text: (number: number) => string): HTMLElement {
  // Each number is isolated, so that a sign stays in front of it among right-to-left words.
  const shown = (number: number): string => `\u2066${text(number)}\u2069`
  const { min, max, step } = slider
  const words = takesWholeNumbers(slider) ? (step > 1 ? 'inputSteps' : 'inputWhole') : 'inputNumber'
  return say(words, { min: shown(min), max: shown(max), step: shown(step) })
}

function enter(field: HTMLInputElement, slider: Slider, { spec, value, set }: Subject): void {
  const text = (number: number): string => exactText(number, slider, spec)
  const typed = field.value === text(value as number) ? (value as number) : typedNumber(field.value, slider, spec)
  const isWrong = typed === undefined
  setAttributes(field, { 'aria-invalid': isWrong || undefined, 'aria-describedby': isWrong ? 'sw:note' : undefined })
  if (isWrong) tellAt(field, whatIsAllowed(slider, text))
  else {
    if (field.parentElement?.querySelector('.control-note')) clearNote()
    field.value = text(typed)
    set(typed)
  }
}

function onKey(event: KeyboardEvent, slider: Slider, subject: Subject): void {
  const target = event.target as HTMLInputElement
  const isField = target.matches('.exact')
  if (isField && event.key === 'Escape') target.value = exactText(subject.value as number, slider, subject.spec)
  if (isField && /^(?:Enter|Escape)$/.test(event.key)) enter(target, slider, subject)
  // In a field, the other keys move the caret.
  if (!isSliderKey(event) || (isField && !/Up|Down/.test(event.key))) return
  event.preventDefault()
  subject.set(stepped(slider, subject.value as number, stepsOfKey(slider, event.key, forwardAt(target))))
}

function chosenIn(field: HTMLInputElement, control: Control): Setting {
  if (control.kind === 'switch') return field.checked
  if (control.kind === 'text') return field.value
  if (control.kind === 'slider') return nearestStep(control, Number(field.value))
  const radios = all<HTMLInputElement>('input', field.closest('.input') as Element)
  const index = field instanceof HTMLSelectElement ? field.selectedIndex : radios.indexOf(field)
  return control.options[index] as Setting
}

export function followGesture(event: Event, subject: Subject): void {
  const { control } = subject
  const target = event.target as HTMLInputElement
  const isEntry = event.type === 'input' || event.type === 'change'
  if (isEntry && !target.matches('.exact')) subject.set(chosenIn(target, control))
  else if (control.kind !== 'slider') return
  else if (event.type === 'change') enter(target, control, subject)
  else if (event.type === 'keydown' && !target.matches('button')) onKey(event as KeyboardEvent, control, subject)
  else if (target.matches('.handle') && event.type.startsWith('pointer'))
    onPointer(event as PointerEvent, control, subject)
}
