// JavaScript reads '$\sigma$' as "$sigma$" and '$\theta$' as a tab and "heta", and says nothing.
import type { Cell } from './lesson.ts'

export interface LostBackslash {
  cell: Cell
  offset: number
  /** The command, as it stands in the code. */
  typed: string
  /** Whether `text` was made from this code. It was not if the string is `String.raw`, or is another. */
  isIn(text: string): boolean
}

/** By Markdown's rule for dollar signs. It may hold a template's `${…}`. */
const formulas = /\$(?!\s|\{[^{])(?:\$\{[^{}\n]*\}|[^$\n]){1,1000}(?<!\s)\$(?![\d{])/g
const substitution = /\$\{[^{}]*\}/
/** The first three alternatives are escapes that are meant as JavaScript's. */
const escapes = /\\[\\'"`ux\d]|\\n(?![a-z])|\\$|(\\(?:[a-zA-Z]+|.))/g
const controls: Record<string, string> = { b: '\b', f: '\f', n: '\n', r: '\r', t: '\t', v: '\v' }

const cook = (raw: string): string => raw.replace(/\\(.)/g, (_, next: string) => controls[next] ?? next)
const firstLost = (raw: string): RegExpExecArray | undefined =>
  [...raw.matchAll(escapes)].find(([, command]) => command)

/** The first backslash that is not doubled, in each stretch of code that looks like a formula. */
export function lostBackslashes(cells: Cell[]): LostBackslash[] {
  return cells.flatMap((cell) =>
    [...cell.code.matchAll(formulas)].flatMap(({ 0: formula, index }) => {
      const lost = firstLost(formula)
      if (!lost) return []
      const pieces = formula.split(substitution)
      const isIn = (text: string): boolean =>
        pieces.every((raw) => text.includes(cook(raw))) && !pieces.every((raw) => text.includes(raw))
      return { cell, offset: index + lost.index, typed: lost[0], isIn }
    }),
  )
}

const strings = /(['"`])((?:\\.|(?!\1)[^\\\n])*)\1/g

/** The first command whose backslash is not doubled, if `tex` was made from a string in `code`. */
export function lostCommandOf(tex: string, code: string): string | undefined {
  for (const [, , raw = ''] of code.matchAll(strings)) {
    const lost = cook(raw) === tex && firstLost(raw)
    if (lost) return lost[0]
  }
  return undefined
}
