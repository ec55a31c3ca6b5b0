import type { Construct, State, Tokenizer } from 'micromark-util-types'
import { code, matches, type Syntax } from './syntax.ts'

const prefix = '@fig-'
const letter = /[\p{L}\p{M}\p{Nd}]/u
const joiner = /[-_]/

/** Dashes and underscores belong to the name only when more of it follows. */
const joint: Construct = {
  partial: true,
  tokenize(effects, ok, nok) {
    const inside: State = (next) => {
      if (!matches(next, joiner)) return matches(next, letter) ? ok(next) : nok(next)
      effects.consume(next)
      return inside
    }
    return inside
  },
}

const tokenize: Tokenizer = function (effects, ok, nok) {
  let size = 0
  const start: State = (next) => {
    if (size === prefix.length) return matches(next, letter) || matches(next, joiner) ? name(next) : nok(next)
    if (next !== prefix.charCodeAt(size++)) return nok(next)
    effects.consume(next)
    return start
  }
  const name: State = (next) => {
    if (matches(next, joiner)) return effects.attempt(joint, name, end)(next)
    if (!matches(next, letter)) return end(next)
    effects.consume(next)
    return name
  }
  const end: State = (next) => {
    effects.exit('figureReference')
    return ok(next)
  }
  // After a letter, it is the middle of an address.
  if (matches(this.previous, /[a-z\d/]/i)) return nok
  return (next) => {
    effects.enter('figureReference')
    return start(next)
  }
}

export const figureReferenceSyntax: Syntax = [
  { text: { [code('@')]: { name: 'figureReference', tokenize } } },
  {
    exit: {
      figureReference(token) {
        const value = this.sliceSerialize(token)
        this.enter({ type: 'figureReference', value, name: value.slice(prefix.length).normalize() }, token)
        this.exit(token)
      },
    },
  },
]
