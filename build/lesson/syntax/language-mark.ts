import { markdownSpace } from 'micromark-util-character'
import type { State, Tokenizer } from 'micromark-util-types'
import { code, leafNode, matches, Steps, type Syntax } from './syntax.ts'

/** `[hi]` at the start of a line, for each of `languages`. */
export function languageMarkSyntax(languages: string[]): Syntax {
  const languageOf = (mark: string): string | undefined =>
    languages.find((lang) => `[${lang.toLowerCase()}]` === mark.replace(/:?\s*$/, '').toLowerCase())

  const tokenize: Tokenizer = function (effects, ok, nok) {
    const before = this.events.at(-1)?.[1].type
    if (before && before !== 'lineEnding' && before !== 'linePrefix') return nok
    const step = new Steps(effects)
    const end: State = (next) => (languageOf(this.sliceSerialize(effects.exit('languageMark'))) ? ok : nok)(next)
    const spaces = step.many(markdownSpace, end)
    // With a bracket next, it is the text of a link.
    const withoutColon: State = (next) => (matches(next, /[([]/) ? nok(next) : spaces(next))
    const afterTag = step.text(':', spaces, withoutColon)
    const tag = step.many((next) => matches(next, /[\w-]/), step.text(']', afterTag, nok))
    return step.enter(['languageMark'], step.text('[', tag, nok))
  }

  return [
    { text: { [code('[')]: { name: 'languageMark', tokenize } } },
    { exit: { languageMark: leafNode((value) => ({ type: 'languageMark', value, lang: languageOf(value) ?? '' })) } },
  ]
}
