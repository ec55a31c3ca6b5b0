import type { Control, Setting } from '../inputs.ts'

export interface InputOptions {
  /** The control's name for readers. It is the key, unless given. */
  label?: string
  /** A Python format, as in `record`. */
  format?: string
}

export interface SliderOptions extends InputOptions {
  min: number
  max: number
  step?: number
}

export interface ChoiceOptions<Option extends Setting> extends InputOptions {
  options: readonly Option[]
}

export type AnyInputOptions = Partial<SliderOptions & ChoiceOptions<Setting>>

/** Checks the arguments of `input`. */
export function controlOf(
  _key: string,
  initial: Setting,
  { label, options, min = 0, max = 1, step }: AnyInputOptions,
): Control {
  if (options) return { kind: 'choice', label, initial, options: [...options] }
  if (typeof initial === 'boolean') return { kind: 'switch', label, initial }
  if (typeof initial === 'string') return { kind: 'text', label, initial }
  return { kind: 'slider', label, initial, min, max, step: step ?? 1 }
}
