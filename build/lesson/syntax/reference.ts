import type { Code, State, Tokenizer } from 'micromark-util-types'
import { labelPrefix } from '../labels.ts'
import type { CrossReference } from '../nodes.ts'
import { code, endsLine, leafNode, matches, partial, Steps, type Syntax } from './syntax.ts'

const isLetter = (next: Code): boolean => matches(next, /[\p{L}\p{M}\p{Nd}]/u)
const isJoiner = (next: Code): boolean => matches(next, /[-_]/)

/** Quarto reads `@Fig-a` as `@fig-a`. */
const anyCase = labelPrefix.replace(/\b[a-z]/g, (first) => `[${first}${first.toUpperCase()}]`)
const label = String.raw`@${anyCase}[\p{L}\p{M}\p{Nd}_-]+`
const bare = new RegExp(`^${label}$`, 'u')
/** `[@a]`, `[@a; @b]`, `[-@a]`, and `[Fig. @a]` with a word in place of the kind's name. */
const bracketed = new RegExp(
  String.raw`^\[(?:(\p{Lu}[\p{L}\p{M}]*\.?)\s+)?(-)?${label}(?:\s*[;,]\s*-?${label})*\]$`,
  'u',
)

export const mayHaveReferences = new RegExp(`@${anyCase}`)

/** Dashes and underscores belong to the name only when more of it follows. */
const joint = partial((effects, ok, nok) =>
  new Steps(effects).many(isJoiner, (next) => (isLetter(next) ? ok : nok)(next)),
)

const tokenizeBare: Tokenizer = function (effects, ok, nok) {
  // After a letter, it is the middle of an address.
  if (matches(this.previous, /[a-z\d/]/i)) return nok
  const step = new Steps(effects)
  const end: State = (next) => (bare.test(this.sliceSerialize(effects.exit('crossReference'))) ? ok : nok)(next)
  const afterLetters: State = (next) => (isJoiner(next) ? effects.attempt(joint, name, end)(next) : end(next))
  const name = step.many(isLetter, afterLetters)
  return step.enter(['crossReference'], step.text('@', name, nok))
}

const tokenizeBracketed: Tokenizer = function (effects, ok, nok) {
  const step = new Steps(effects)
  const end: State = (next) => {
    const isLinkText = matches(next, /[([]/)
    return (!isLinkText && bracketed.test(this.sliceSerialize(effects.exit('crossReference'))) ? ok : nok)(next)
  }
  const inside = step.many((next) => !endsLine(next) && !matches(next, /[[\]]/), step.text(']', end, nok))
  return step.enter(['crossReference'], step.text('[', inside, nok))
}

function referenceOf(value: string): CrossReference {
  const [, prefix, minus] = bracketed.exec(value) ?? []
  const typed = value.normalize().match(new RegExp(label, 'gu')) ?? []
  const labels = typed.map((each) => each.charAt(1).toLowerCase() + each.slice(2))
  return { type: 'reference', value, labels, prefix, form: prefix || minus ? 'number' : 'name' }
}

export const referenceSyntax: Syntax = [
  {
    text: {
      [code('@')]: { name: 'crossReference', tokenize: tokenizeBare },
      [code('[')]: { name: 'crossReferences', tokenize: tokenizeBracketed },
    },
  },
  { exit: { crossReference: leafNode(referenceOf) } },
]
