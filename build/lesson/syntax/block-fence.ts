// Each line of colons is one token, and `passes/nesting.ts` pairs them. So colons inside code never close a block, and
// blocks nest whatever the number of their colons.
import type { Code, Construct, State, Tokenizer } from 'micromark-util-types'
import type { BlockFence } from '../nodes.ts'
import { closeNode, code, consumeAs, endsLine, matches, restOfLine, type Syntax } from './syntax.ts'

const label: Construct = {
  partial: true,
  tokenize(effects, ok, nok) {
    let depth = 0
    const inside: State = (next) => {
      if (endsLine(next)) return nok(next)
      if (next === code('[')) depth++
      if (next === code(']') && depth-- === 0) {
        effects.exit('chunkText')
        effects.exit('blockFenceLabel')
        return bracket(next, ok)
      }
      effects.consume(next)
      return next === code('\\') ? escaped : inside
    }
    const escaped: State = (next) => {
      if (endsLine(next)) return nok(next)
      effects.consume(next)
      return inside
    }
    const first: State = (next) => {
      if (next === code(']')) return bracket(next, ok)
      effects.enter('blockFenceLabel')
      effects.enter('chunkText', { contentType: 'text' })
      return inside(next)
    }
    const bracket = (next: Code, then: State): State => {
      consumeAs(effects, 'lookahead', next)
      return then
    }
    return (next) => bracket(next, first)
  },
}

const tokenize: Tokenizer = (effects, ok, nok) => {
  let colons = 0
  const sequence: State = (next) => {
    if (next !== code(':')) return colons > 2 || (colons === 2 && matches(next, /[a-z]/i)) ? name(next) : nok(next)
    colons++
    effects.consume(next)
    return sequence
  }
  const name: State = (next) => {
    if (next === -1 || next === -2 || matches(next, /[\p{L}\p{M}\d_ -]/u)) {
      effects.consume(next)
      return name
    }
    effects.exit('blockFenceHead')
    // Two colons start prose too: `::before`.
    const unlabelled = colons === 2 ? nok : afterLabel
    return next === code('[') ? effects.attempt(label, afterLabel, unlabelled)(next) : unlabelled(next)
  }
  const afterLabel: State = (next) => {
    if (endsLine(next)) return restOfLine(effects, ['blockFence'], ok)(next)
    effects.enter('blockFenceRest')
    return restOfLine(effects, ['blockFenceRest', 'blockFence'], ok)(next)
  }
  return (next) => {
    effects.enter('blockFence')
    effects.enter('blockFenceHead')
    return sequence(next)
  }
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
