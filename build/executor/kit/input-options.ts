import { isString, type Rule } from '../../shared/options.ts'
import type { Setting } from '../inputs.ts'

export interface InputOptions {
  /** The control's name for readers. It is the key, unless given. */
  label?: string
  /** A Python format, as in `record`. */
  format?: string
}

export interface SliderOptions extends InputOptions {
  min: number
  max: number
  /** Unless given, 1 among whole numbers, and otherwise about a hundredth of the range. */
  step?: number
}

export interface ChoiceOptions<Option extends Setting> extends InputOptions {
  options: readonly Option[]
}

export type AnyInputOptions = Partial<SliderOptions & ChoiceOptions<Setting>>

export const isSetting = (value: unknown): value is Setting =>
  isString(value) || typeof value === 'boolean' || Number.isFinite(value)

const number: Rule = { accepts: Number.isFinite, expected: 'a finite number' }

export const inputRules: Record<keyof AnyInputOptions, Rule> = {
  min: number,
  max: number,
  step: { accepts: (value) => Number.isFinite(value) && Number(value) > 0, expected: 'a number above 0' },
  options: { accepts: Array.isArray, expected: 'an array', alias: 'choices' },
  label: { accepts: (value) => isString(value) && value.trim() !== '', expected: 'some text', alias: 'description' },
  format: { accepts: isString, expected: "a string, such as '.2f'" },
}
