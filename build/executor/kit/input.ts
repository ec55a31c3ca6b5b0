import { checkOptions, isString } from '../../shared/options.ts'
import { UserError } from '../../shared/user-error.ts'
import { type Control, longestText, type Setting, type Slider, takesWholeNumbers } from '../inputs.ts'
import { formatValue } from './format.ts'
import { isIntegerType, parseSpec } from './format-spec.ts'
import { type InputOptions, inputRules, isSetting } from './input-options.ts'
import { describe } from './values.ts'

/** `problem` completes "The input `key` …". */
type Refuse = (problem: string, remedy: string) => never

const mostOptions = 1000
const giveSetting = 'Give a finite number, a string or a boolean.'

const shown = (value: unknown): string => (isString(value) ? JSON.stringify(value.slice(0, 80)) : describe(value))
const shownSetting = (value: Setting): string => (isString(value) ? shown(value) : `\`${value}\``)

/** Checks the arguments of `input`, so that the control's format fits every value that it can take. */
export function controlOf(key: string, initial: unknown, given: InputOptions<Setting>): Control {
  const refuse: Refuse = (problem, remedy) => {
    throw new UserError(`The input \`${key}\` ${problem}.`, remedy)
  }
  if (!isSetting(initial))
    refuse(`has ${describe(initial)} as its default`, `${giveSetting} The options come after it.`)
  checkOptions(given, {
    owner: 'The input',
    usage: "Write them as in `input('n', 3, { min: 1, max: 10 })` or `input('size', 'S', { options: ['S', 'L'] })`.",
    rules: inputRules,
    wrong: (name, value, { expected }) => [
      `The input \`${key}\` has ${shown(value)} as its \`${name}\`.`,
      `Give ${expected}.`,
    ],
  })
  const { label, format, options, min, max, step } = given
  const hasRange = (min ?? max ?? step) !== undefined
  if (options) {
    if (hasRange)
      refuse('has both `options` and a range', 'Give `options` for a choice, or `min` and `max` for a slider.')
    return { label, ...choiceOf(initial, [...options], format, refuse) }
  }
  if (typeof initial === 'number') return { label, ...sliderOf(initial, given, refuse) }
  if (hasRange) refuse(`has a range, but its default is ${shownSetting(initial)}`, 'A slider needs a number.')
  if (!isString(initial)) return { label, kind: 'switch', initial }
  if (initial.length > longestText)
    refuse(`has a default of ${initial.length} characters`, `Give up to ${longestText}.`)
  return { label, kind: 'text', initial }
}

function sliderOf(initial: number, { min, max, step, format }: InputOptions<Setting>, refuse: Refuse): Slider {
  if (min === undefined || max === undefined)
    refuse(
      'needs both `min` and `max`',
      'Give them for a slider, as in `{ min: 0, max: 10 }`, or `options` for a choice.',
    )
  const range = `${min} to ${max}`
  if (min >= max) refuse(`has the range ${range}`, 'Make `min` less than `max`.')
  if (initial < min || initial > max)
    refuse(`has the default ${initial}, outside its range of ${range}`, 'Change the default, or widen the range.')
  // A range within -1 and 1 is of shares or correlations, though its ends are whole.
  const counts = [initial, min, max].every(Number.isInteger) && (min < -1 || max > 1)
  step ??= counts ? 1 : Number(`1e${Math.round(Math.log10((max - min) / 100))}`)
  // The margin is for ranges such as 0.1 to 0.3, which is a little less than 0.2.
  if (!(step > 0 && step <= (max - min) * 1.000001))
    refuse(`has a step of ${step}, which does not fit in its range of ${range}`, 'Give a smaller step.')

  const slider: Slider = { kind: 'slider', initial, min, max, step }
  if (takesWholeNumbers(slider)) slider.max = Math.max(initial, Math.floor(max) - ((Math.floor(max) - min) % step))
  else if (format && isIntegerType(parseSpec(format).type))
    refuse(`can be a fraction, but its format "${format}" is for whole numbers`, 'Give a whole `step`, or use ".0f".')
  for (const end of [min, slider.max]) formatValue(end, format)
  return slider
}

function choiceOf(initial: Setting, options: Setting[], format: string | undefined, refuse: Refuse): Control {
  if (options.length === 0 || options.length > mostOptions)
    refuse(`has ${options.length} options`, `Give from 1 to ${mostOptions}.`)
  for (const option of options)
    if (!isSetting(option))
      refuse(`has ${describe(option)} as an option`, `${giveSetting} It can be the key to an object.`)
  // A link names an option by its plain text, and the control by its formatted text.
  for (const texts of [options.map(String), options.map((option) => formatValue(option, format))]) {
    const twin = new Set(texts).size < texts.length && texts.find((text, at) => texts.indexOf(text) < at)
    if (isString(twin)) refuse(`has two options that read ${shown(twin)}`, 'Remove one, or make them differ as text.')
  }
  if (options.includes(initial)) return { kind: 'choice', initial, options }
  const listed = options.slice(0, 8).map(shownSetting).join(', ') + (options.length > 8 ? ', …' : '')
  return refuse(`has the default ${shownSetting(initial)}, which is not among its options`, `Give one of ${listed}.`)
}
