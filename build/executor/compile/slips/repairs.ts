// Slips in code whose tokens and brackets are sound. Each is a small repair, which counts only if the parser then gets further.
import { nearMiss } from '../../../shared/nearest.ts'
import type { Slip } from './slip.ts'
import { standIns } from './stand-ins.ts'
import { endsValue, isCloser, isWord, joined, startsValue, type Token } from './tokens.ts'

export interface Repair {
  slip: Slip
  from: number
  to: number
  text: string
}

/** A token on or just before the line at which the parser stopped. */
export interface Place {
  token: Token
  before: Token[]
  /** The rest of its line. */
  after: Token[]
  /** The parser stopped at this very token. */
  isStop: boolean
}

const keywords = 'const let function return if else for while of await async import class new throw'.split(' ')
const freshName = '$name'

const replacing = ({ start, end, text: name }: Token, text: string, code: Slip['code']): Repair => ({
  slip: { code, offset: start, name, meant: text },
  from: start,
  to: end,
  text,
})

const adding = ({ start, end, text: name }: Token, text: string, code: Slip['code']): Repair => ({
  slip: { code, offset: code === 'missing-comma' ? end : start, name },
  from: end,
  to: end,
  text,
})

/** Of two repairs that do equally well, the one that comes first here is taken. */
export const repairers: ((place: Place) => Repair | false | undefined)[] = [
  ({ token, isStop }) => isStop && token.text === 'return' && replacing(token, '0;', 'stray-return'),
  ({ token }) => token.text === 'await' && replacing(token, '', 'stray-await'),
  ({ token, before, isStop }) =>
    isStop &&
    isWord(token) &&
    !keywords.includes(token.text) &&
    before.some(({ text }) => text === token.text) &&
    replacing(token, freshName, 'declared-twice'),
  ({ token, after: [next] }) => {
    const meant = isWord(token) && next && token.text.length > 1 && nearMiss(token.text, keywords)
    return !!meant && !keywords.includes(token.text) && replacing(token, meant, 'wrong-word')
  },
  ({ token, after }) => {
    const sign = after.findIndex(({ text }) => text === '=')
    const isPlain = after.slice(0, sign).every(({ text }) => !/^[:,([{]$/.test(text))
    if (!/^(?:const|let|var)$/.test(token.text) || sign < 0 || !isPlain) return undefined
    const slip: Slip = { code: 'bad-name', offset: (after[0] as Token).start }
    return { slip, from: token.end, to: (after[sign] as Token).start, text: ` ${freshName} ` }
  },
  ({ token }) => token.text === '=' && replacing(token, '===', 'assignment-as-test'),
  ({ token, before, after: [next] }) =>
    token.text === ',' &&
    [before.at(-1), next].every((side) => side?.type === 'NumericLiteral') &&
    next?.start === token.end &&
    replacing(token, '.', 'comma-in-number'),
  ...standIns.map(([written, meant]) => ({ token, after: [next] }: Place) => {
    if (isCloser(next)) return undefined
    const candidates = next ? [token, joined([token, next])] : [token]
    const found = candidates.find(({ text }) => text === written)
    return found && replacing(found, meant, 'wrong-word')
  }),
  ({ token, after }) => {
    const isCalled = token.startsLine && isWord(token) && after.length === 1 && after[0]?.type === 'StringLiteral'
    return isCalled && replacing(joined([token, ...after]), `${token.text}(${after[0]?.text})`, 'wrong-word')
  },
  ({ token, after }) => token.text === ':' && after.length === 0 && replacing(token, '{', 'colon-block'),
  ({ token, before }) => endsValue(token) && isInBrackets([...before, token]) && adding(token, ',', 'missing-comma'),
  ({ token, after: [next] }) =>
    !endsValue(token) &&
    !/^[,;([{]$/.test(token.text) &&
    !startsValue(next) &&
    adding(token, ` ${freshName} `, 'unfinished'),
  ({ token, after }) => {
    const run = [token, ...after]
    const words = run.slice(
      0,
      [...run, undefined].findIndex((each) => !isWord(each)),
    )
    return words.length > 2 && !keywords.includes(token.text) && replacing(joined(words), "''", 'bare-words')
  },
]

function isInBrackets(tokens: Token[]): boolean {
  const count = (brackets: string): number => tokens.filter(({ text }) => brackets.includes(text)).length
  return count('([{') > count(')]}')
}
