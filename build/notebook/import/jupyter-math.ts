// Jupyter's MathJax reads more as math than a lesson does, which follows Pandoc's rule.
import type { Edit } from './segments.ts'

const environment =
  /^\\begin\{((?:equation|align|gather|multline|eqnarray)\*?)\}(?:(?!\n\n|\\begin\{\1\}).)*?\\end\{\1\}(?=[ \t]*$)/gms
const bracketed = /\\\\\(((?:(?!\\\\\().){1,500}?)\\\\\)|\\\\\[((?:(?!\\\\\[).){1,500}?)\\\\\]/g
/** Beside a digit a dollar sign is money, and against a letter it starts a variable's name. */
const dollars = /(?<![\\\w$]|\d )\$([^$\n\0]{1,500})\$(?![\w$]| \d)/g
/** It has a TeX command, or a space at both ends and is not the text between two amounts of money. */
const isFormula = /\\[a-z]|^\$ (?!\d[^=^]*\d \$$) *\S.*(?<= )\$$/i

const between = (mark: string, tex: string): string => mark + tex.trim() + mark

/** Rewrites the formulas in `prose` as a lesson has them. `prose` is `typed` with its code masked. */
export function mathEdits(prose: string, typed: string): Edit[] {
  const edits = (pattern: RegExp, rewrite: (text: string) => string | undefined): Edit[] =>
    [...prose.matchAll(pattern)].flatMap(({ 0: { length }, index: from }) => {
      const text = rewrite(typed.slice(from, from + length))
      return text === undefined ? [] : { from, to: from + length, text }
    })
  return [
    ...edits(environment, (text) => `$$\n${text}\n$$`),
    ...edits(bracketed, (text) => between(text[2] === '(' ? '$' : '$$', text.slice(3, -3))),
    ...edits(dollars, (text) => (isFormula.test(text) ? between('$', text.slice(1, -1)) : undefined)),
  ]
}
