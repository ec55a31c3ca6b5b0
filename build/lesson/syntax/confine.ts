// Unconfined, tables are tried on every line and autolinks at every word, which doubles the time to parse.
import type { Construct, ConstructRecord } from 'micromark-util-types'
import type { Syntax } from './syntax.ts'

/** Unset between parses, since a plugin may use the constructs on text of its own. */
let current: { source: string; allowed: Map<RegExp, Uint8Array> } | undefined

/** Runs `parse` with the confined constructs limited to their ranges of `source`. */
export function withSource<Result>(source: string, parse: () => Result): Result {
  current = { source, allowed: new Map() }
  try {
    return parse()
  } finally {
    current = undefined
  }
}

/** The text that is being parsed, for constructs that look ahead with a regex. Its lines still have their `>` and indent. */
export function currentSource(): string {
  return current?.source ?? ''
}

/** What a sticky regex matches at `offset` of that text. */
export function matchAt(pattern: RegExp, offset: number): RegExpExecArray | null {
  pattern.lastIndex = offset
  return pattern.exec(currentSource())
}

/** Limits an extension's constructs to the ranges of the source that a regex matches. */
export function confined(ranges: RegExp, [{ flow = {}, text = {} }, tree]: Syntax): Syntax {
  const confine = ({ previous, tokenize, ...rest }: Construct): Construct => ({
    ...rest,
    previous(code) {
      return (previous?.call(this, code) ?? true) && allows(ranges, this.now().offset)
    },
    tokenize(effects, ok, nok) {
      return allows(ranges, this.now().offset) ? tokenize.call(this, effects, ok, nok) : nok
    },
  })
  const confineAll = (record: ConstructRecord): ConstructRecord =>
    Object.fromEntries(Object.entries(record).map(([code, each = []]) => [code, [each].flat().map(confine)]))
  return [{ flow: confineAll(flow), text: confineAll(text) }, tree]
}

/** The source is searched on first use, as most have none of these constructs. */
function allows(ranges: RegExp, offset: number): boolean {
  if (!current) return true
  let isAllowed = current.allowed.get(ranges)
  if (!isAllowed) {
    isAllowed = new Uint8Array(current.source.length)
    for (const { index, 0: found } of current.source.matchAll(ranges)) isAllowed.fill(1, index, index + found.length)
    current.allowed.set(ranges, isAllowed)
  }
  return isAllowed[offset] !== 0
}
