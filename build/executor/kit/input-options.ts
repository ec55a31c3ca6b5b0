import { isString, type Rule } from '../../shared/options.ts'
import type { Setting } from '../inputs.ts'

export interface InputOptions<Option extends Setting = never> {
  /** A slider's least value. */
  min?: number
  /** A slider's greatest value. */
  max?: number
  /** Unless given, 1 among whole numbers, and otherwise about a hundredth of the range. */
  step?: number
  /** The values of a choice. */
  options?: readonly Option[]
  /** The control's name for readers. It is the key, unless given. */
  label?: string
  /** A Python format, as in `record`. */
  format?: string
}

/** Data without types, such as a JSON file's, stays so. */
type Widened<Value> = unknown extends Value
  ? Value
  : Value extends number
    ? number
    : Value extends string
      ? string
      : boolean

/** One signature, since of several overloads the compiler explains only why the last does not fit. */
export type InputFunction = <Value extends Setting, const Option extends Setting = never>(
  key: string,
  value: Value,
  options?: InputOptions<Option>,
) => NoInfer<[Option] extends [never] ? Widened<Value> : Option>

/** `problem` completes "The input `key` …". */
export type Refuse = (problem: string, remedy: string) => never

export const isSetting = (value: unknown): value is Setting =>
  isString(value) || typeof value === 'boolean' || Number.isFinite(value)

const number: Rule = { accepts: Number.isFinite, expected: 'a finite number' }

export const inputRules: Record<keyof InputOptions, Rule> = {
  min: number,
  max: number,
  step: { accepts: (value) => Number.isFinite(value) && Number(value) > 0, expected: 'a number above 0' },
  options: { accepts: Array.isArray, expected: 'an array', alias: 'choices' },
  label: { accepts: (value) => isString(value) && value.trim() !== '', expected: 'some text', alias: 'description' },
  format: { accepts: isString, expected: "a string, such as '.2f'" },
}
