import type { Shard } from '../pipeline/sources/shard.ts'
import { UsageError } from '../shared/command-error.ts'

export function wholeNumber(flag: string, value: unknown, least = 1, most?: number): number | undefined {
  if (value === undefined) return undefined
  if (
    typeof value === 'number' &&
    Number.isInteger(value) &&
    value >= least &&
    value <= (most ?? Number.MAX_SAFE_INTEGER)
  )
    return value
  const range = most ? `from ${least} to ${most}` : `of at least ${least}`
  throw new UsageError(`${flag} takes a whole number ${range}, not "${value}".`)
}

/** The parser makes a number of anything that looks like one, so the text is looked up as it was typed. */
export function text(flag: string, value: unknown): string | undefined {
  if (value === undefined || typeof value === 'string') return value
  if (typeof value !== 'number') throw new UsageError(`${flag} takes one value.`)
  const at = process.argv.findIndex((argument) => argument === flag || argument.startsWith(`${flag}=`))
  return process.argv[at] === flag ? process.argv[at + 1] : process.argv[at]?.slice(flag.length + 1)
}

export function shard(value: unknown): Shard | undefined {
  if (value === undefined) return undefined
  const [, index = 0, count = 0] = /^(\d+)\/(\d+)$/.exec(String(value))?.map(Number) ?? []
  if (index >= 1 && index <= count) return { index, count }
  throw new UsageError(`--shard takes I/N with I from 1 to N, such as 2/4, not "${value}".`)
}
