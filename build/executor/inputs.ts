// What an input may be set to. The kit and a reader's page both ask here.

/** A value of an input. */
export type Setting = string | number | boolean

/** By key, the inputs that are not at their defaults. */
export type Settings = Record<string, Setting>

/** What `input` asked for. `initial` is its default. A slider can take its `min` and its `max`. */
export type Control = { label?: string } & (
  | { kind: 'slider'; initial: number; min: number; max: number; step: number }
  | { kind: 'choice'; initial: Setting; options: Setting[] }
  | { kind: 'switch'; initial: boolean }
  | { kind: 'text'; initial: string }
)

export type Slider = Control & { kind: 'slider' }

/** In UTF-16 code units, as a text field counts. */
export const longestText = 2000

export const takesWholeNumbers = ({ initial, min, step }: Slider): boolean =>
  [initial, min, step].every(Number.isSafeInteger)

/**
 * A slider of whole numbers takes only its steps and its default, since code may rely on a count or an odd number. Any
 * other takes every number in its range, so that its field can give one between the steps.
 */
export function canTake(control: Control, value: unknown): value is Setting {
  if (control.kind === 'choice') return control.options.includes(value as Setting)
  if (control.kind === 'switch') return typeof value === 'boolean'
  if (control.kind === 'text') return typeof value === 'string' && value.length <= longestText
  const { initial, min, max, step } = control
  if (typeof value !== 'number' || !(value >= min && value <= max)) return false
  const isOnStep = Number.isInteger(value) && (value - min) % step === 0
  return isOnStep || value === initial || value === max || !takesWholeNumbers(control)
}

/** A setting that the control cannot take is ignored, as when another input has narrowed its range. */
export function settingOf(control: Control, key: string, settings: Settings = {}): Setting {
  const value = settings[key]
  return canTake(control, value) ? value : control.initial
}
