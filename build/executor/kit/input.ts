import { checkOptions, isString } from '../../shared/options.ts'
import { UserError } from '../../shared/user-error.ts'
import { type Control, longestText, type Setting } from '../inputs.ts'
import { formatValue } from './format.ts'
import { type InputOptions, inputRules, isSetting, type Refuse } from './input-options.ts'
import { sliderOf } from './input-slider.ts'
import { describe } from './values.ts'

const mostOptions = 1000
const giveSetting = 'Give a finite number, a string or a boolean.'

const shown = (value: unknown): string => (isString(value) ? JSON.stringify(value.slice(0, 80)) : describe(value))
const shownSetting = (value: Setting): string => (isString(value) ? shown(value) : `\`${value}\``)

/**
 * Checks the arguments of `input`, so that the control's format fits every value that it can take. With `followsAnother`
 * they may have been computed from an earlier input.
 */
export function controlOf(
  key: string,
  initial: unknown,
  given: InputOptions<Setting>,
  followsAnother = false,
): Control {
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
  if (typeof initial === 'number') return { label, ...sliderOf(initial, given, followsAnother, refuse) }
  if (hasRange) refuse(`has a range, but its default is ${shownSetting(initial)}`, 'A slider needs a number.')
  if (!isString(initial)) return { label, kind: 'switch', initial }
  if (initial.length > longestText)
    refuse(`has a default of ${initial.length} characters`, `Give up to ${longestText}.`)
  return { label, kind: 'text', initial }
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
