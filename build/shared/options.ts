// The one check of named options: the kit's, the config's, the front matter's and a cell's. It also runs in browsers.
import { nearMiss } from './nearest.ts'
import { UserError } from './user-error.ts'

/** What one option accepts. */
export interface Rule {
  accepts(value: unknown): boolean
  /** Completes "must be …". */
  expected: string
  /** What other tools call the option. It is refused, with this option as the suggestion. */
  alias?: string
}

type Wording = [message: string, remedy: string]

export interface OptionTable<R extends Rule = Rule> {
  rules: Record<string, R>
  /** What a suggested name stands between. A backtick, unless given. */
  quote?: string
  /** The remedy gives way to "Did you mean" if a known name is near. */
  unknown(name: string): Wording
  wrong(name: string, value: unknown, rule: R): Wording
}

/** A function's options. `owner` and `usage` give it messages, unless it has wording of its own. */
export interface FunctionOptions extends Partial<OptionTable> {
  rules: Record<string, Rule>
  /** The subject of a sentence, such as "The table". */
  owner: string
  /** A remedy that shows good options. */
  usage: string
}

export const isString = (value: unknown): value is string => typeof value === 'string'
export const isStrings = (value: unknown): value is string[] => Array.isArray(value) && value.every(isString)
export const isObject = (value: unknown): value is object => typeName(value) === 'an object'

/** What is wrong with one option, if anything. Any known option may be `undefined`. */
export function optionError<R extends Rule>(
  table: OptionTable<R>,
  name: string,
  value: unknown,
): UserError | undefined {
  const { rules, quote = '`' } = table
  const names = Object.keys(rules)
  if (names.includes(name)) {
    const rule = rules[name] as R
    return value === undefined || rule.accepts(value) ? undefined : new UserError(...table.wrong(name, value, rule))
  }
  const meant = names.find((known) => rules[known]?.alias === name) ?? nearMiss(name, names)
  const [message, remedy] = table.unknown(name)
  return new UserError(message, meant ? `Did you mean ${quote}${meant}${quote}?` : remedy)
}

/** Throws a `UserError` for the first thing that is wrong with a function's options. */
export function checkOptions(options: unknown, { owner, usage, ...own }: FunctionOptions): void {
  if (!isObject(options))
    throw new UserError(`${owner}'s options are ${typeName(options)}. They must be an object.`, usage)
  const table: OptionTable = {
    quote: '"',
    unknown: (name) => [`${owner} has no option "${name}".`, `It takes ${Object.keys(own.rules).join(', ')}.`],
    wrong: (name, value, { expected }) => [
      `${owner}'s ${name} must be ${expected}, but it is ${typeName(value)}.`,
      usage,
    ],
    ...own,
  }
  for (const [name, value] of Object.entries(options)) {
    const error = optionError(table, name, value)
    if (error) throw error
  }
}

/** A value's type for a message: "a string", "an array", "null". */
export function typeName(value: unknown): string {
  if (value === null || value === undefined) return String(value)
  if (Array.isArray(value)) return 'an array'
  if (value instanceof Promise) return 'a promise'
  if (value instanceof Map) return 'a Map'
  if (value instanceof Date) return 'a date'
  return typeof value === 'object' ? 'an object' : `a ${typeof value}`
}
