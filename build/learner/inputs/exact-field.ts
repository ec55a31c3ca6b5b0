// The field for an exact value, beside a slider or the seed.
import { type Slider, takesWholeNumbers } from '../../executor/inputs.ts'
import { say } from '../live/words.ts'
import { resultMarks } from '../page-marks.ts'
import { setAttributes } from './handles.ts'
import { clearNote, noteId, tellAt } from './note.ts'
import { exactText, typedNumber } from './typed-number.ts'

function whatIsAllowed(slider: Slider, spec?: string): HTMLElement {
  // Each number is isolated, so that a sign stays in front of it among right-to-left words.
  const shown = (number: number): string => `\u2066${exactText(number, slider, spec, resultMarks())}\u2069`
  const { min, max, step } = slider
  const words = takesWholeNumbers(slider) ? (step > 1 ? 'inputSteps' : 'inputWhole') : 'inputNumber'
  return say(words, { min: shown(min), max: shown(max), step: shown(step) })
}

export function withdrawComplaint(field: HTMLInputElement): void {
  if (field.hasAttribute('aria-invalid')) clearNote()
  setAttributes(field, { 'aria-invalid': undefined, 'aria-describedby': undefined })
}

export function showExact(field: HTMLInputElement, value: number, slider: Slider, spec?: string): void {
  withdrawComplaint(field)
  field.value = exactText(value, slider, spec, resultMarks())
}

/** Shows a value that was set, unless the reader is typing that very value. */
export function followExact(field: HTMLInputElement, value: number, slider: Slider, spec?: string): void {
  const isTyped = field === document.activeElement && typedNumber(field.value, slider, spec, resultMarks()) === value
  if (!isTyped) showExact(field, value, slider, spec)
  setAttributes(field, { 'aria-valuenow': value, 'aria-valuetext': exactText(value, slider, spec, resultMarks()) })
}

/** What the reader has typed over `value`. If the slider cannot take it, the page says what it can take. */
export function readExact(field: HTMLInputElement, value: number, slider: Slider, spec?: string): number | undefined {
  const typed =
    field.value === exactText(value, slider, spec, resultMarks())
      ? value
      : typedNumber(field.value, slider, spec, resultMarks())
  if (typed === undefined) {
    setAttributes(field, { 'aria-invalid': true, 'aria-describedby': noteId })
    tellAt(field, whatIsAllowed(slider, spec))
  } else showExact(field, typed, slider, spec)
  return typed
}
