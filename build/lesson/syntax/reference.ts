import type { Code, State, TokenizeContext, Tokenizer } from 'micromark-util-types'
import { labelPrefix } from '../labels.ts'
import type { CrossReference } from '../nodes.ts'
import { code, endsLine, leafNode, matches, partial, Steps, type Syntax } from './syntax.ts'

const isLetter = (next: Code): boolean => matches(next, /[\p{L}\p{M}\p{Nd}]/u)
const isJoiner = (next: Code): boolean => matches(next, /[-_]/)

/** Quarto reads `@Fig-a` as `@fig-a`. */
const anyCase = labelPrefix.replace(/\b[a-z]/g, (first) => `[${first}${first.toUpperCase()}]`)
const label = String.raw`@${anyCase}(?:[\p{L}\p{M}\p{Nd}_-]|\.(?=\d))+`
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

/** A full stop belongs to it only before a digit, as in `thm-2.1`. */
const point = partial((effects, ok, nok) =>
  new Steps(effects).text('.', (next) => (matches(next, /\d/) ? ok : nok)(next), nok),
)

/** After a letter or a slash, `@` is the middle of an address, unless that slash parts two references. */
function isInAddress(context: TokenizeContext): boolean {
  if (context.previous !== code('/')) return matches(context.previous, /[a-z\d]/i)
  const before = context.events.at(-3)?.[1]
  return before?.type !== 'crossReference' || before.end.offset + 1 !== context.now().offset
}

const tokenizeBare: Tokenizer = function (effects, ok, nok) {
  if (isInAddress(this)) return nok
  const step = new Steps(effects)
  const end: State = (next) => (bare.test(this.sliceSerialize(effects.exit('crossReference'))) ? ok : nok)(next)
  const afterLetters: State = (next) => effects.attempt(isJoiner(next) ? joint : point, name, end)(next)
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
