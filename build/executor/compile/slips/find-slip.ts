import { slipInBrackets } from './brackets.ts'
import { type Place, repairers } from './repairs.ts'
import type { Slip } from './slip.ts'
import { type Stop, stopOf } from './stop.ts'
import { slipInText } from './text.ts'
import { openerOf, type Token, tokensOf } from './tokens.ts'

/** Each repair costs a parse. */
const tokensEitherSide = 12

/** Looks for the cause of a syntax error. A fault in a token upsets the brackets, and one in those upsets the parser. */
export function findSlip(source: string): Slip | undefined {
  const tokens = tokensOf(source)
  return slipInText(source) ?? slipInBrackets(source, tokens) ?? slipInGrammar(source, tokens)
}

function slipInGrammar(source: string, tokens: Token[]): Slip | undefined {
  const stop = stopOf(source)
  if (!stop) return undefined
  const at = tokens.filter(({ end }) => end <= stop.offset).length
  const places = placesAround(tokens, at)
  const stopEnd = { ...stop, offset: tokens[at]?.end ?? stop.offset }
  return slipInForm(tokens.slice(0, at + 1), places) ?? bestRepair(source, places, stopEnd)
}

/** The nearest first. */
function placesAround(tokens: Token[], at: number): Place[] {
  const lineEnd = (index: number): number => {
    const next = tokens.findIndex(({ startsLine }, other) => startsLine && other > index)
    return next < 0 ? tokens.length : next
  }
  const lineStart = tokens.findLastIndex(({ startsLine }, index) => startsLine && index <= at)
  const first = Math.max(0, at - tokensEitherSide, Math.min(lineStart, at - 1))
  const last = Math.min(at + tokensEitherSide, lineEnd(at))
  const near = Array.from({ length: last - first }, (_, index) => first + index)
  // Without a comma before it, a list is read as an index as far as its end.
  const beforeList = tokens[at]?.text === ']' ? openerOf(tokens, at, '[]') - 1 : -1
  return [...near, ...(beforeList >= 0 && beforeList < first ? [beforeList] : [])]
    .sort((a, b) => Math.abs(a - at) - Math.abs(b - at))
    .map((index) => ({
      token: tokens[index] as Token,
      before: tokens.slice(0, index),
      after: tokens.slice(index + 1, lineEnd(index)),
      isStop: index === at,
    }))
}

/** Slips that no change of one token repairs. `read` ends with the token at which the parser stopped. */
function slipInForm(read: Token[], places: Place[]): Slip | undefined {
  const [previous, stop] = [read.at(-2), read.at(-1)]
  if (previous && /^(?:if|for|while)$/.test(previous.text) && stop?.text !== '(' && read.at(-3)?.text !== '.')
    return { code: 'missing-parentheses', offset: previous.start, name: previous.text }
  const hash = places.find(({ token, isStop }) => token.type === 'PrivateIdentifier' && (isStop || token.startsLine))
  if (hash && !read.some(({ text }) => text === 'class')) return { code: 'hash-comment', offset: hash.token.start }
  const statement = read.findLastIndex(({ startsLine, indent }) => startsLine && indent === 0)
  const [brace, , sign] = read.slice(Math.max(statement, 0))
  if (brace?.text === '{' && /^[:,]$/.test(sign?.text ?? '')) return { code: 'object-as-block', offset: brace.start }
  return undefined
}

/** The repair that takes the parser furthest, if any takes it past `stopEnd`. */
function bestRepair(source: string, places: Place[], stopEnd: Stop): Slip | undefined {
  let best: Slip | undefined
  let furthest = stopEnd.offset
  for (const repairer of repairers) {
    for (const place of places) {
      const repair = repairer(place)
      if (!repair) continue
      const { from, to, text } = repair
      const slip: Slip = { ...repair.slip, isGuess: true }
      const stop = stopOf(source.slice(0, from) + text + source.slice(to))
      if (!stop) return slip
      if (!isComparable(stopEnd, stop)) continue
      const reached = stop.offset - text.length + (to - from)
      if (reached > Math.max(furthest, to)) [best, furthest] = [slip, reached]
    }
  }
  return best
}

/**
 * Acorn reads only what Sucrase has passed, and may blame the start of a statement that it has read to the end. So
 * after a stop of Acorn's, a repair that merely breaks the same line would seem to get further.
 */
function isComparable({ diagnostic: before }: Stop, { diagnostic: after }: Stop): boolean {
  return before.isFromErasing || (!after.isFromErasing && after.line > before.line)
}
