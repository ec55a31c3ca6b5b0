import { markdownSpace } from 'micromark-util-character'
import type { State, Tokenizer } from 'micromark-util-types'
import { code, matches, type Syntax } from './syntax.ts'

/** `[hi]` at the start of a line, for each of `languages`. */
export function languageMarkSyntax(languages: string[]): Syntax {
  const languageOf = (mark: string): string | undefined =>
    languages.find((lang) => `[${lang.toLowerCase()}]` === mark.replace(/:?\s*$/, '').toLowerCase())

  const tokenize: Tokenizer = function (effects, ok, nok) {
    const tag: State = (next) => {
      if (next !== code(']') && !matches(next, /[\w-]/)) return nok(next)
      effects.consume(next)
      return next === code(']') ? afterTag : tag
    }
    const afterTag: State = (next) => {
      // With a bracket next, it is the text of a link.
      if (next !== code(':')) return matches(next, /[([]/) ? nok(next) : spaces(next)
      effects.consume(next)
      return spaces
    }
    const spaces: State = (next) => {
      if (!markdownSpace(next))
        return languageOf(this.sliceSerialize(effects.exit('languageMark'))) ? ok(next) : nok(next)
      effects.consume(next)
      return spaces
    }
    const before = this.events.at(-1)?.[1].type
    if (before && before !== 'lineEnding' && before !== 'linePrefix') return nok
    return (next) => {
      effects.enter('languageMark')
      effects.consume(next)
      return tag
    }
  }

  return [
    { text: { [code('[')]: { name: 'languageMark', tokenize } } },
    {
      exit: {
        languageMark(token) {
          const value = this.sliceSerialize(token)
          this.enter({ type: 'languageMark', value, lang: languageOf(value) ?? '' }, token)
          this.exit(token)
        },
      },
    },
  ]
}
