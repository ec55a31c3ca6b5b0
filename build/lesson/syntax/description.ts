// The micromark extension for definition lists on npm takes a term that follows a meaning at once for part of that
// meaning, and fails inside lists.
import { factorySpace } from 'micromark-factory-space'
import { markdownSpace } from 'micromark-util-character'
import type { Construct, State, Tokenizer } from 'micromark-util-types'
import { closeNode, code, endsLine, type Syntax } from './syntax.ts'

const tokenize: Tokenizer = function (effects, ok, nok) {
  const before = this.events.at(-1)
  const indent = before?.[1].type === 'linePrefix' ? before[2].sliceSerialize(before[1], true).length : 0
  const afterSpace: State = (first) => {
    if (endsLine(first)) return nok(first)
    const size = indent + this.sliceSerialize(effects.exit('descriptionPrefix'), true).length
    Object.assign(this.containerState ?? {}, { size })
    return ok(first)
  }
  return (colon) => {
    effects.enter('description', { _container: true })
    effects.enter('descriptionPrefix')
    effects.consume(colon)
    return (next) => (markdownSpace(next) ? factorySpace(effects, afterSpace, 'whitespace', 5) : nok)(next)
  }
}

/** As in a list item, a line belongs to it if that is blank or indented as far as its text. */
const continuation: Tokenizer = function (effects, ok, nok) {
  const size = this.containerState?.size ?? 0
  const { column } = this.now()
  const afterIndent: State = (next) => {
    const last = this.events.at(-1)
    const indent = last && this.now().column > column ? last[2].sliceSerialize(last[1], true).length : 0
    return endsLine(next) || indent === size ? ok(next) : nok(next)
  }
  return factorySpace(effects, afterIndent, 'linePrefix', size + 1)
}

const description: Construct = {
  name: 'description',
  tokenize,
  continuation: { tokenize: continuation },
  exit(effects) {
    effects.exit('description')
  },
}

/** A line `: meaning`. Its term is found afterwards, in the tree. */
export const descriptionSyntax: Syntax = [
  { document: { [code(':')]: description } },
  {
    enter: {
      description(token) {
        this.enter({ type: 'defListDescription', children: [] }, token)
      },
    },
    exit: { description: closeNode },
  },
]
