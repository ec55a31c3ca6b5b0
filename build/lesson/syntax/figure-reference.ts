import type { Code, State, Tokenizer } from 'micromark-util-types'
import type { FigureReference } from '../nodes.ts'
import { code, leafNode, matches, partial, Steps, type Syntax } from './syntax.ts'

const prefix = '@fig-'
const isLetter = (next: Code): boolean => matches(next, /[\p{L}\p{M}\p{Nd}]/u)
const isJoiner = (next: Code): boolean => matches(next, /[-_]/)

/** Dashes and underscores belong to the name only when more of it follows. */
const joint = partial((effects, ok, nok) =>
  new Steps(effects).many(isJoiner, (next) => (isLetter(next) ? ok : nok)(next)),
)

const tokenize: Tokenizer = function (effects, ok, nok) {
  // After a letter, it is the middle of an address.
  if (matches(this.previous, /[a-z\d/]/i)) return nok
  const step = new Steps(effects)
  const end = step.exit(['figureReference'], ok)
  const afterLetters: State = (next) => (isJoiner(next) ? effects.attempt(joint, name, end)(next) : end(next))
  const name = step.many(isLetter, afterLetters)
  const afterPrefix: State = (next) => (isLetter(next) || isJoiner(next) ? name(next) : nok(next))
  return step.enter(['figureReference'], step.text(prefix, afterPrefix, nok))
}

function referenceOf(value: string): FigureReference {
  return { type: 'figureReference', value, name: value.slice(prefix.length).normalize() }
}

export const figureReferenceSyntax: Syntax = [
  { text: { [code('@')]: { name: 'figureReference', tokenize } } },
  { exit: { figureReference: leafNode(referenceOf) } },
]
