// Finds the bracket that has no partner. Counting cannot tell which of several it is, but the indentation can.
import type { Slip } from './slip.ts'
import { reachIn } from './stop.ts'
import type { Token } from './tokens.ts'

interface Bracket extends Token {
  line: number
  /** Only closing brackets come before it on its line. */
  isLeading: boolean
}

type Pair = [open: Bracket, close: Bracket]

const partners: Record<string, string> = { '(': ')', '[': ']', '{': '}', ')': '(', ']': '[', '}': '{' }
const opens = ({ text }: Token): boolean => '([{'.includes(text)
const matches = ([open, close]: Pair): boolean => partners[open.text] === close.text
/** Each suspect costs a pass over the cell's brackets, so a long cell has fewer. */
const mostSteps = 500_000
const mostParses = 12

export function slipInBrackets(source: string, tokens: Token[]): Slip | undefined {
  const { brackets, indents } = layoutOf(tokens)
  const { pairs, unpaired } = pairUp(brackets)
  const mismatch = pairs.find((pair) => !matches(pair))
  const fault = [mismatch?.[1], ...unpaired].find(Boolean)
  if (!fault) return undefined
  if (mismatch && unpaired.length === 0) {
    const [open, close] = mismatch
    return { code: 'wrong-bracket', offset: close.start, name: close.text, meant: partners[open.text] }
  }

  const untidiness = (without: Bracket): number => {
    const rest = pairUp(brackets.filter((bracket) => bracket !== without))
    const faults = rest.unpaired.length + rest.pairs.filter((pair) => !matches(pair)).length
    return rest.pairs.reduce((sum, pair) => sum + untidinessOf(pair, indents), faults * 4 * brackets.length)
  }
  const distance = ({ start }: Bracket): number => Math.abs(start - fault.start)
  const suspects = brackets
    .filter((bracket) => unpaired.some((other) => opens(other) === opens(bracket)))
    .sort((a, b) => distance(a) - distance(b))
    .slice(0, Math.ceil(mostSteps / brackets.length))
  const scores = suspects.map(untidiness)
  const least = Math.min(...scores)
  const tidiest = suspects.filter((_, index) => scores[index] === least).slice(0, mostParses)
  // Between closing brackets, the parser decides. Where an opening one should be closed is not known.
  const reaches = tidiest.map((each) =>
    opens(each) ? 0 : reachIn(`${source.slice(0, each.start)} ${source.slice(each.end)}`),
  )
  const culprit = tidiest[reaches.indexOf(Math.max(...reaches))] as Bracket
  const { start: offset, text: name } = culprit
  return { code: opens(culprit) ? 'open-bracket' : 'extra-bracket', offset, name, meant: partners[name] }
}

/** Lines without code are not counted. */
function layoutOf(tokens: Token[]): { brackets: Bracket[]; indents: number[] } {
  const brackets: Bracket[] = []
  const indents: number[] = []
  let isLeading = true
  for (const token of tokens) {
    if (token.startsLine) indents.push(token.indent)
    const isBracket = token.type === 'Punctuator' && token.text in partners
    isLeading = (isLeading || token.startsLine) && isBracket && !opens(token)
    if (isBracket) brackets.push({ ...token, line: indents.length - 1, isLeading })
  }
  return { brackets, indents }
}

/** Pairs brackets by their nesting, whatever their kinds. */
function pairUp(brackets: Bracket[]): { pairs: Pair[]; unpaired: Bracket[] } {
  const pairs: Pair[] = []
  const extra: Bracket[] = []
  const stack: Bracket[] = []
  for (const bracket of brackets) {
    const open = opens(bracket) ? undefined : stack.pop()
    if (open) pairs.push([open, bracket])
    else (opens(bracket) ? stack : extra).push(bracket)
  }
  return { pairs, unpaired: [...extra, ...stack] }
}

/** A tidy pair is on one line, or has indented lines inside and closes at the start of a line that is level with its first. */
function untidinessOf([open, close]: Pair, indents: number[]): number {
  if (open.line === close.line) return 0
  const inside = indents.slice(open.line + 1, close.isLeading ? close.line : close.line + 1)
  const isLevel = close.isLeading && close.indent === open.indent
  return (isLevel ? 0 : 1) + (inside.every((indent) => indent > open.indent) ? 0 : 2)
}
