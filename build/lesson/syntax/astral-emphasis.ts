// micromark judges the neighbours of `*` and `_` by their UTF-16 units, and so takes an emoji for a letter.
import type { Construct, Token, Tokenizer } from 'micromark-util-types'
import { currentSource } from './confine.ts'
import { code, type Syntax } from './syntax.ts'

const isMark = (character: string): boolean => /[\p{P}\p{S}]/u.test(character) && !/[{}~]/.test(character)
const isLetter = (character: string): boolean => /\S/.test(character) && !isMark(character)

/** CommonMark's rules for a run that can open or close emphasis, on whole characters. */
function judge(run: Token, source: string): void {
  const { start, end } = run
  const before = [...source.slice(Math.max(0, start.offset - 2), start.offset)].at(-1) ?? ' '
  const [after = ' '] = source.slice(end.offset, end.offset + 2)
  if (![before, after].some((character) => character.length === 2 && isMark(character))) return
  const opens = isLetter(after) || (isMark(after) && !isLetter(before))
  const closes = isLetter(before) || (isMark(before) && !isLetter(after))
  const isStar = source[start.offset] === '*'
  run._open = opens && (isStar || !isLetter(before))
  run._close = closes && (isStar || !isLetter(after))
}

const tokenize: Tokenizer = function (effects, ok, nok) {
  const attention = [this.parser.constructs.text[code('*')]].flat().find((each) => each?.name === 'attention')
  const judged: typeof ok = (next) => {
    judge(this.events.at(-1)?.[1] as Token, currentSource())
    return ok(next)
  }
  return effects.attempt(attention as Construct, judged, nok)
}

export const astralEmphasisSyntax: Syntax = [{ text: { [code('*')]: { tokenize }, [code('_')]: { tokenize } } }, {}]
