import { type Setting, type Slider, takesWholeNumbers } from '../inputs.ts'
import { formatValue } from './format.ts'
import { isIntegerType, parseSpec } from './format-spec.ts'
import type { InputOptions, Refuse } from './input-options.ts'

export function sliderOf(
  initial: number,
  given: InputOptions<Setting>,
  followsAnother: boolean,
  refuse: Refuse,
): Slider {
  const { min, max, format = '' } = given
  if (min === undefined || max === undefined)
    refuse(
      'needs both `min` and `max`',
      'Give them for a slider, as in `{ min: 0, max: 10 }`, or `options` for a choice.',
    )
  const range = `${min} to ${max}`
  const step = given.step ?? usualStep(initial, min, max, format)
  // A slider that cannot move is a mistake, unless another input may have narrowed it, as in `{ min: 1, max: n }`.
  if (min > max || (min === max && !followsAnother)) refuse(`has the range ${range}`, 'Make `min` less than `max`.')
  if (initial < min || initial > max) {
    const follow = followsAnother
      ? ' If the range depends on another input, the default must too, as in `Math.min(5, n)`.'
      : ''
    refuse(
      `has the default ${initial}, outside its range of ${range}`,
      `Change the default, or widen the range.${follow}`,
    )
  }
  // The margin is for ranges such as 0.1 to 0.3, which is a little less than 0.2.
  if (!(step > 0 && (followsAnother || step <= (max - min) * 1.000001)))
    refuse(`has a step of ${step}, which does not fit in its range of ${range}`, 'Give a smaller step.')

  const slider: Slider = { kind: 'slider', initial, min, max, step }
  if (takesWholeNumbers(slider)) slider.max = Math.max(initial, Math.floor(max) - ((Math.floor(max) - min) % step))
  else if (isIntegerType(parseSpec(format).type))
    refuse(`can be a fraction, but its format "${format}" is for whole numbers`, 'Give a whole `step`, or use ".0f".')
  for (const end of [min, slider.max]) formatValue(end, given.format)
  return slider
}

/** 1 for a count, and otherwise the power of ten nearest a hundredth of the range. */
function usualStep(initial: number, min: number, max: number, format: string): number {
  if (min === max) return 1
  const fine = Number(`1e${Math.round(Math.log10((max - min) / 100))}`)
  if (![initial, min, max].every(Number.isInteger)) return fine
  const { type, precision = 0 } = parseSpec(format)
  const showsFractions = type === '%' || (type === 'f' && precision > 0)
  // A range within -1 and 1 is of shares or correlations, though its ends are whole.
  const isShare = min >= -1 && max <= 1 && !isIntegerType(type)
  return showsFractions || isShare ? Math.min(fine, 1) : 1
}
