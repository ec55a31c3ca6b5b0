import { typeName } from '../../shared/options.ts'
import { UserError } from '../../shared/user-error.ts'
import type { RecordedValue } from '../recording.ts'
import { formatValue, type Value } from './format.ts'

const validKey = /^[\p{L}_][\p{L}\p{M}\p{N}_]*$/u

/** `example` is a good call. */
export function checkKey(key: unknown, example: string): asserts key is string {
  if (typeof key === 'string' && validKey.test(key)) return
  const shown = typeof key === 'string' ? `\`${key}\`` : describe(key).replace(/^a/, 'A')
  throw new UserError(
    `${shown} cannot be the key of a value.`,
    `Start with the key, made of letters, digits and \`_\`, not starting with a digit: \`${example}\`.`,
  )
}

/** Checks the arguments of `record`. */
export function toRecordedValue(key: unknown, value: unknown, spec: unknown): RecordedValue {
  checkKey(key, "record('best_score', score)")
  if (!isValue(value))
    throw new UserError(`\`${key}\` cannot be recorded, since it is ${describe(value)}.`, remedyFor(value))
  if (spec != null && typeof spec !== 'string') {
    throw new UserError(`The format of \`${key}\` is ${describe(spec)}.`, "Give a format as a string, such as `'.2f'`.")
  }
  const format = spec || undefined
  const type = typeof value as RecordedValue['type']
  return { key: key.normalize(), type, raw: String(value), spec: format, text: formatValue(value, format) }
}

/** Refuses a second `record` or `input` of a key, unless it says the same. */
export function checkSameValue(first: RecordedValue, second: RecordedValue): void {
  // Equal values are not enough here, since a reader's setting would part them.
  if (!first.control !== !second.control) {
    throw new UserError(
      `\`${first.key}\` is the key of both an input and a recorded value.`,
      '`input` records its value by itself. Remove the `record`, or give it another key.',
    )
  }
  if (JSON.stringify(first.control) !== JSON.stringify(second.control)) {
    throw new UserError(
      `The input \`${first.key}\` was already made, with another default or other options.`,
      'Keep its value in a variable, or give this input another key.',
    )
  }
  const sameValue = first.raw === second.raw && first.type === second.type
  if (sameValue && first.spec === second.spec) return
  const shown = ({ type, raw }: RecordedValue): string => (type === 'string' ? JSON.stringify(raw) : raw).slice(0, 80)
  const format = ({ spec }: RecordedValue): string => (spec ? `the format \`${spec}\`` : 'no format')
  throw sameValue
    ? new UserError(
        `\`${first.key}\` was recorded with ${format(first)}, and now with ${format(second)}.`,
        `Record it once, and ask for another format in the prose: \`{{${first.key}:${second.spec ?? first.spec}}}\`.`,
      )
    : new UserError(
        `\`${first.key}\` was recorded as ${shown(first)}, and now as ${shown(second)}.`,
        'A key has one value in the whole lesson. Give this one another key.',
      )
}

function isValue(value: unknown): value is Value {
  return ['string', 'bigint', 'boolean'].includes(typeof value) || Number.isFinite(value)
}

function remedyFor(value: unknown): string {
  if (value instanceof Promise) return 'Put `await` before it.'
  if (typeof value === 'number')
    return 'Look for a division by zero, an empty list or a missing value in what computes it.'
  if (value === undefined) return 'Look for a missing `return`, a mistyped property or an index past the end.'
  return "Record a string, a finite number, a bigint or a boolean: one property, say, or `list.join(', ')`."
}

/** A value's kind, to go in a sentence. */
export function describe(value: unknown): string {
  return value == null || typeof value === 'number' ? `\`${value}\`` : typeName(value)
}
