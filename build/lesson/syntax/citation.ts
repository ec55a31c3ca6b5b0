// Pandoc's `@key`, `-@key` and `@{any key}`. `citation-brackets.ts` finds the brackets around them.
import type { Code, State, Tokenizer } from 'micromark-util-types'
import type { Citation } from '../citation.ts'
import { readBrackets } from './citation-brackets.ts'
import { mayHaveReferences } from './reference.ts'
import { code, endsLine, leafNode, matches, partial, Steps, type Syntax } from './syntax.ts'

declare module 'micromark-util-types' {
  interface TokenTypeMap {
    citation: 'citation'
  }
}

const isLetter = (next: Code): boolean => matches(next, /[\p{L}\p{M}\p{N}]/u)
const isJoiner = (next: Code): boolean => matches(next, /[-_:.#%&+?~/]/)
/** After these, `@` is inside an address. Scripts without spaces have letters before a citation. */
const inAddress = /(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}])[\p{L}\p{M}\p{N}/@]/u
/** `@SEC-2020` is a key, since a reference has at most its first letter in upper case. */
const isReference = (typed: string): boolean => typed.replace(/^-/, '').search(mayHaveReferences) === 0

/** Punctuation belongs to a key only where more of the key follows. */
const joint = partial((effects, ok, nok) => {
  const step = new Steps(effects)
  const more: State = (next) => (isLetter(next) ? ok : nok)(next)
  return (next) => {
    effects.consume(next)
    return step.many((after) => after === code('_'), more)
  }
})

const tokenize: Tokenizer = function (effects, ok, nok) {
  if (matches(this.previous, inAddress)) return nok
  const step = new Steps(effects)
  // `@name@host` is a handle.
  const end: State = (next) =>
    (isReference(this.sliceSerialize(effects.exit('citation'))) || next === code('@') ? nok : ok)(next)
  const letters = step.many(isLetter, (next) => (isJoiner(next) ? effects.attempt(joint, letters, end) : end)(next))
  const inBraces = (next: Code): boolean => !endsLine(next) && !matches(next, /[{}]/)
  const braced = step.many(inBraces, step.text('}', end, nok))
  const key: State = (next) => {
    if (next === code('{')) return step.text('{', (first) => (inBraces(first) ? braced : nok)(first), nok)(next)
    return (isLetter(next) ? letters : next === code('_') ? effects.attempt(joint, letters, nok) : nok)(next)
  }
  const isAfterDash = this.previous === code('-')
  return step.enter(['citation'], (next) =>
    next === code('@') ? step.text('@', key, nok)(next) : (isAfterDash ? nok : step.text('-@', key, nok))(next),
  )
}

function citationOf(value: string): Citation {
  const key = value
    .replace(/^-?@\{?|\}$/g, '')
    .trim()
    .normalize()
  return value.startsWith('-')
    ? { type: 'citation', value, key, form: 'year', before: '(', after: ')' }
    : { type: 'citation', value, key, form: 'subject', before: '', after: ')' }
}

const construct = { name: 'citation', tokenize }

export const citationSyntax: Syntax = [
  { text: { [code('@')]: construct, [code('-')]: construct } },
  { exit: { citation: leafNode(citationOf) }, transforms: [readBrackets] },
]
