// Each line of colons is one token, and `passes/nesting.ts` pairs them. So colons inside code never close a block, and
// blocks nest whatever the number of their colons.
import type { State, Tokenizer } from 'micromark-util-types'
import { matchAt } from './confine.ts'
import { type FenceLine, readFenceLine } from './fence-line.ts'
import { closeNode, code, Steps, type Syntax } from './syntax.ts'

const lineAt = (offset: number): string => matchAt(/[^\n]*/y, offset)?.[0] ?? ''

const tokenize: Tokenizer = function (effects, ok, nok) {
  const { offset } = this.now()
  const line = readFenceLine(lineAt(offset))
  if (!line) return nok
  const step = new Steps(effects)
  const rest = step.restOfLine(['blockFence'], ok)
  const [from = 0, to = 0] = line.title ?? []
  const title: State = (next) => {
    effects.exit('lookahead')
    effects.enter('blockFenceLabel')
    effects.enter('chunkText', { contentType: 'text' })
    return step.upTo(this, offset + to, step.exit(['chunkText', 'blockFenceLabel'], rest))(next)
  }
  if (from === to) return step.enter(['blockFence'], rest)
  return step.enter(['blockFence', 'lookahead'], step.upTo(this, offset + from, title))
}

export const blockFenceSyntax: Syntax = [
  { flow: { [code(':')]: { name: 'blockFence', tokenize } } },
  {
    enter: {
      blockFence(token) {
        const { offset } = token.start
        const typed = lineAt(offset)
        const { title, ...parts } = readFenceLine(typed) as FenceLine
        const label = title && typed.slice(...title)
        const titleSpan = title && { from: offset + title[0], to: offset + title[1] }
        this.enter({ type: 'blockFence', ...parts, label, titleSpan, children: [] }, token)
      },
    },
    exit: { blockFence: closeNode },
  },
]
