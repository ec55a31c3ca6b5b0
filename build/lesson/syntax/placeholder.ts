import type { Code, State, Tokenizer } from 'micromark-util-types'
import type { Placeholder } from '../nodes.ts'
import { readPlaceholder } from '../placeholders.ts'
import { code, endsLine, leafNode, Steps, type Syntax } from './syntax.ts'

const open = code('{')
const close = code('}')
const isInside = (next: Code): boolean => !endsLine(next) && next !== open && next !== close

const tokenize: Tokenizer = function (effects, ok, nok) {
  const step = new Steps(effects)
  const end: State = (next) => (readPlaceholder(this.sliceSerialize(effects.exit('placeholder'))) ? ok : nok)(next)
  const inside = step.many(isInside, step.text('}}', end, nok))
  return step.enter(['placeholder'], step.text('{{', inside, nok))
}

export const placeholderSyntax: Syntax = [
  // As attention markers, the braces count as letters, so that `**{{n}}**th` is bold as `**4**th` is.
  { text: { [open]: { name: 'placeholder', tokenize } }, attentionMarkers: { null: [open, close] } },
  { exit: { placeholder: leafNode((value) => readPlaceholder(value) as Placeholder) } },
]
