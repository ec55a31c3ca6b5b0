// Turns what the reader does at a control into settings.
import type { Control, Setting, Slider } from '../../executor/inputs.ts'
import type { Input } from '../../render/controls/markup.ts'
import { all } from '../../theme/client/dom.ts'
import { resultMarks } from '../page-marks.ts'
import { isSliderKey } from './events.ts'
import { readExact, showExact, withdrawComplaint } from './exact-field.ts'
import { nearestStep, stepCount, stepped, stepsOfKey } from './steps.ts'
import { typedNumber } from './typed-number.ts'

/** The input, or the seed, that an event is about. */
export interface Subject extends Input {
  value: Setting
  set(value: Setting): void
}

/** In CSS pixels. A thumb covers a whole range in one stroke, and a tap that slips moves nothing. */
const stroke = { whole: 280, longestStep: 24, slip: 3 }

/** Long enough that the first digits of a number are seldom taken for it. */
const pauseMilliseconds = 700

let typing: ReturnType<typeof setTimeout> | undefined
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

function enter(field: HTMLInputElement, slider: Slider, { spec, value, set }: Subject): void {
  clearTimeout(typing)
  set(readExact(field, value as number, slider, spec) ?? value)
}

/** A phone's keypad for numbers may have no Enter. A wrong entry may be unfinished, so nothing is said of it yet. */
function enterAfterPause(field: HTMLInputElement, slider: Slider, { spec, set }: Subject): void {
  const text = field.value
  const typed = typedNumber(text, slider, spec, resultMarks())
  clearTimeout(typing)
  if (typed === undefined) return
  withdrawComplaint(field)
  typing = setTimeout(() => field.value === text && set(typed), pauseMilliseconds)
}

function onKey(event: KeyboardEvent, slider: Slider, subject: Subject): void {
  const target = event.target as HTMLInputElement
  const isField = target.matches('.exact')
  if (isField && event.key === 'Escape') showExact(target, subject.value as number, slider, subject.spec)
  if (isField && event.key === 'Enter') enter(target, slider, subject)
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
  else if (event.type === 'input') enterAfterPause(target, control, subject)
  else if (event.type === 'change') enter(target, control, subject)
  else if (event.type === 'keydown' && !target.matches('button')) onKey(event as KeyboardEvent, control, subject)
  else if (target.matches('.handle') && event.type.startsWith('pointer'))
    onPointer(event as PointerEvent, control, subject)
}
