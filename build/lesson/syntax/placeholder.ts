import type { PhrasingContent } from 'mdast'
import type { State, Tokenizer } from 'micromark-util-types'
import { readPlaceholder } from '../placeholders.ts'
import { code, endsLine, type Syntax } from './syntax.ts'

const open = code('{')
const close = code('}')

const tokenize: Tokenizer = function (effects, ok, nok) {
  const second: State = (next) => {
    if (next !== open) return nok(next)
    effects.consume(next)
    return inside
  }
  const inside: State = (next) => {
    if (endsLine(next) || next === open) return nok(next)
    effects.consume(next)
    return next === close ? last : inside
  }
  const last: State = (next) => {
    if (next !== close) return nok(next)
    effects.consume(next)
    return readPlaceholder(this.sliceSerialize(effects.exit('placeholder'))) ? ok : nok
  }
  return (next) => {
    effects.enter('placeholder')
    effects.consume(next)
    return second
  }
}

export const placeholderSyntax: Syntax = [
  // As attention markers, the braces count as letters, so that `**{{n}}**th` is bold as `**4**th` is.
  { text: { [open]: { name: 'placeholder', tokenize } }, attentionMarkers: { null: [open, close] } },
  {
    exit: {
      placeholder(token) {
        const node = readPlaceholder(this.sliceSerialize(token))
        if (!node) return
        this.enter(node, token)
        this.exit(token)
      },
      // An image keeps only the text of its label, in which `\{{a}}` and `{{a}}` look alike.
      labelMarker() {
        const [image, label] = this.stack.slice(-2)
        if (image?.type === 'image' && label?.type === 'fragment') {
          image.data = { alt: label.children as PhrasingContent[] }
        }
      },
    },
  },
]
