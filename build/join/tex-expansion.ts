// Temml limits how often macros expand, but not to how much, so a short lesson could fill the heap.
import { UserError } from '../shared/user-error.ts'

const mostInFormula = 200_000
const mostInLesson = 1_000_000

/** Every expansion passes through this method of Temml's expander, which is new for each formula. */
export interface Metered {
  pushTokens(tokens: unknown[]): void
}

export function tooMuchExpansion(): UserError {
  return new UserError(
    'Here macros expand past the limit, which is 200,000 symbols in a formula and a million in a lesson.',
    'Use shorter macros, or split the lesson.',
  )
}

/** Gives a function to call on the expander of each of a lesson's formulas. */
export function expansionMeter(): (expander: Metered) => void {
  let inLesson = 0
  return (expander) => {
    const push = expander.pushTokens.bind(expander)
    let inFormula = 0
    expander.pushTokens = (tokens) => {
      inFormula += tokens.length
      inLesson += tokens.length
      if (inFormula > mostInFormula || inLesson > mostInLesson) throw tooMuchExpansion()
      push(tokens)
    }
  }
}
