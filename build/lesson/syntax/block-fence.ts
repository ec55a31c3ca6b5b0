// Each line of colons is one token, and `passes/nesting.ts` pairs them. So colons inside code never close a block, and
// blocks nest whatever the number of their colons.
import { markdownSpace } from 'micromark-util-character'
import type { Code, State, Tokenizer } from 'micromark-util-types'
import type { BlockFence } from '../nodes.ts'
import { closeNode, code, endsLine, matches, partial, Steps, type Syntax } from './syntax.ts'

const isInName = (next: Code): boolean => markdownSpace(next) || matches(next, /[\p{L}\p{M}\d_-]/u)

const label = partial((effects, ok, nok) => {
  const step = new Steps(effects)
  let depth = 0
  const closingBracket = step.token('lookahead', ok)
  const inside: State = (next) => {
    if (endsLine(next)) return nok(next)
    if (next === code('[')) depth++
    if (next === code(']') && depth-- === 0) return step.exit(['chunkText', 'blockFenceLabel'], closingBracket)(next)
    effects.consume(next)
    return next === code('\\') ? escaped : inside
  }
  const escaped: State = (next) => {
    if (endsLine(next)) return nok(next)
    effects.consume(next)
    return inside
  }
  const first: State = (next) => {
    if (next === code(']')) return closingBracket(next)
    effects.enter('blockFenceLabel')
    effects.enter('chunkText', { contentType: 'text' })
    return inside(next)
  }
  return step.token('lookahead', first)
})

const tokenize: Tokenizer = (effects, ok, nok) => {
  const step = new Steps(effects)
  let colons = 0
  const sequence: State = (next) => {
    if (next !== code(':')) return colons > 2 || (colons === 2 && matches(next, /[a-z]/i)) ? name(next) : nok(next)
    colons++
    effects.consume(next)
    return sequence
  }
  const name = step.many(isInName, (next) => {
    effects.exit('blockFenceHead')
    // Two colons start prose too: `::before`.
    const unlabelled = colons === 2 ? nok : afterLabel
    return next === code('[') ? effects.attempt(label, afterLabel, unlabelled)(next) : unlabelled(next)
  })
  const end = step.exit(['blockFence'], ok)
  const rest = step.enter(['blockFenceRest'], step.restOfLine(['blockFenceRest'], end))
  const afterLabel: State = (next) => (endsLine(next) ? end(next) : rest(next))
  return step.enter(['blockFence', 'blockFenceHead'], sequence)
}

export const blockFenceSyntax: Syntax = [
  { flow: { [code(':')]: { name: 'blockFence', tokenize } } },
  {
    enter: {
      blockFence(token) {
        this.enter({ type: 'blockFence', colons: 0, name: '', rest: '', children: [] }, token)
      },
    },
    exit: {
      blockFenceHead(token) {
        const [, colons = '', name, rest] = /^(:+)\s*(\S*)(.*)/.exec(this.sliceSerialize(token)) ?? []
        Object.assign(this.stack.at(-1) as BlockFence, { colons: colons.length, name, rest })
      },
      blockFenceLabel(token) {
        ;(this.stack.at(-1) as BlockFence).label = this.sliceSerialize(token)
      },
      blockFenceRest(token) {
        ;(this.stack.at(-1) as BlockFence).rest += this.sliceSerialize(token)
      },
      blockFence: closeNode,
    },
  },
]
