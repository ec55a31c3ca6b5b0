import type { Slider } from '../../executor/inputs.ts'

function decimalsOf(number: number): number {
  const [digits = '', exponent] = number.toExponential().split('e')
  return Math.max((digits.split('.')[1]?.length ?? 0) - Number(exponent), 0)
}

export const stepCount = ({ min, max, step }: Slider): number => Math.ceil((max - min) / step - 1e-9)

/** The value `count` steps above the least, without the noise of binary fractions. The last step may be a short one. */
function valueAt(slider: Slider, count: number): number {
  const { min, max, step } = slider
  if (count <= 0) return min
  if (count >= stepCount(slider)) return max
  const sum = (min + count * step).toFixed(Math.min(Math.max(decimalsOf(min), decimalsOf(step)), 100))
  // Adding 0 turns -0 into 0.
  return Number(sum) + 0
}

export const nearestStep = (slider: Slider, value: number): number =>
  valueAt(slider, Math.round((value - slider.min) / slider.step))

/** From a value between two steps, the first step leads to one of them. */
export function stepped(slider: Slider, value: number, steps: number): number {
  if (steps === 0) return value
  const count = (value - slider.min) / slider.step
  return valueAt(slider, (steps > 0 ? Math.floor(count + 1e-6) : Math.ceil(count - 1e-6)) + steps)
}

/** How many steps a key moves. `forward` is 1 where the greater values lie to the right, and otherwise -1. */
export function stepsOfKey(slider: Slider, key: string, forward: number): number {
  const page = Math.max(Math.round(stepCount(slider) / 10), 2)
  const steps: Record<string, number> = {
    ArrowUp: 1,
    ArrowDown: -1,
    ArrowRight: forward,
    ArrowLeft: -forward,
    PageUp: page,
    PageDown: -page,
    Home: -Infinity,
    End: Infinity,
  }
  return steps[key] ?? 0
}
