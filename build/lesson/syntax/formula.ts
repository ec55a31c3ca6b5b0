// remark-math would read `$5 or $` as math, and drop what follows an opening `$$` on its line.
import { factorySpace } from 'micromark-factory-space'
import { asciiDigit, markdownLineEnding, markdownLineEndingOrSpace } from 'micromark-util-character'
import type { Construct, State, Tokenizer } from 'micromark-util-types'
import type { Formula } from '../nodes.ts'
import { closeNode, code, consumeAs, endsLine, restOfLine, type Syntax } from './syntax.ts'

const dollar = code('$')
const backslash = code('\\')

/** `{{` after a dollar sign stands for digits: `${{low}}-${{high}}`. */
const amount: Construct = {
  partial: true,
  tokenize: (effects, ok, nok) => (next) => {
    if (next !== code('{')) return asciiDigit(next) ? ok(next) : nok(next)
    consumeAs(effects, 'lookahead', next)
    return (second) => (second === code('{') ? ok(second) : nok(second))
  },
}

/** Pandoc's rule: no space just inside a single dollar sign, and no digit just after the closing one. */
const tokenizeInline: Tokenizer = function (effects, ok, nok) {
  let display = false
  const afterOpening: State = (next) => {
    if (next !== dollar) return markdownLineEndingOrSpace(next) ? nok(next) : inside(next)
    display = true
    effects.consume(next)
    return (first) => (first === dollar ? nok(first) : inside(first))
  }
  const inside: State = (next) => {
    if (next === null || next === code('`')) return nok(next)
    if (markdownLineEnding(next)) {
      effects.exit('formulaLine')
      consumeAs(effects, 'lineEnding', next)
      return lineStart
    }
    if (next === dollar && !display && markdownLineEndingOrSpace(this.previous)) return nok(next)
    effects.consume(next)
    if (next === dollar) return display ? secondDollar : effects.check(amount, nok, end)
    return next === backslash ? escaped : inside
  }
  const lineStart: State = (next) => {
    if (endsLine(next)) return nok(next)
    effects.enter('formulaLine')
    return inside(next)
  }
  const escaped: State = (next) => {
    if (next !== dollar && next !== backslash) return inside(next)
    effects.consume(next)
    return inside
  }
  const secondDollar: State = (next) => {
    if (next !== dollar) return inside(next)
    effects.consume(next)
    return end
  }
  const end: State = (next) => {
    effects.exit('formulaLine')
    effects.exit('inlineFormula')
    return ok(next)
  }
  if (this.previous === dollar && this.events.at(-1)?.[1].type === 'data') return nok
  return (next) => {
    effects.enter('inlineFormula')
    effects.enter('formulaLine')
    effects.consume(next)
    return afterOpening
  }
}

/** A line break that stays inside the list item or quote. */
const continuation: Construct = {
  partial: true,
  tokenize(effects, ok, nok) {
    return (next) => {
      if (next === null) return nok(next)
      consumeAs(effects, 'lineEnding', next)
      return (first) => (this.parser.lazy[this.now().line] ? nok(first) : ok(first))
    }
  },
}

/** `$$` that starts a line and closes on a later one, so that lines such as `- b` or `=` between are not Markdown. */
const tokenizeBlock: Tokenizer = function (effects, ok, nok) {
  let dollars = 0
  let firstLine = true
  const opening: State = (next) => {
    if (dollars === 2) {
      dollars = 0
      return inside(next)
    }
    if (next !== dollar) return nok(next)
    dollars++
    effects.consume(next)
    return opening
  }
  const inside: State = (next) => {
    if (firstLine && next === dollar) return nok(next)
    if (endsLine(next) || dollars === 2) {
      effects.exit('formulaLine')
      return dollars === 2 ? closed(next) : lineEnd(next)
    }
    dollars = next === dollar && this.previous !== backslash ? dollars + 1 : 0
    effects.consume(next)
    return inside
  }
  const lineEnd: State = (next) => {
    if (this.interrupt) return ok(next)
    firstLine = false
    dollars = 0
    return effects.attempt(continuation, lineStart, closed)(next)
  }
  const lineStart: State = (next) => {
    if (endsLine(next)) return lineEnd(next)
    effects.enter('formulaLine')
    return inside(next)
  }
  const closed: State = (next) => {
    effects.exit('formula')
    return factorySpace(effects, prose, 'whitespace')(next)
  }
  const prose: State = (next) => {
    if (endsLine(next)) return ok(next)
    effects.enter('paragraph')
    effects.enter('chunkText', { contentType: 'text' })
    return restOfLine(effects, ['chunkText', 'paragraph'], ok)(next)
  }
  return (next) => {
    effects.enter('formula')
    effects.enter('formulaLine')
    return opening(next)
  }
}

export const formulaSyntax: Syntax = [
  {
    text: { [dollar]: { name: 'inlineFormula', tokenize: tokenizeInline } },
    flow: { [dollar]: { name: 'formula', tokenize: tokenizeBlock, concrete: true } },
  },
  {
    enter: {
      inlineFormula(token) {
        const typed = this.sliceSerialize(token)
        const size = typed.startsWith('$$') ? 2 : 1
        this.enter({ type: 'inlineMath', value: typed.slice(size, -size), display: size === 2 }, token)
      },
      formula(token) {
        const typed = this.sliceSerialize(token).slice(2)
        const node: Formula = { type: 'math', value: typed.replace(/\$\$$/, ''), display: true }
        this.enter(typed.endsWith('$$') ? node : { ...node, unclosed: true }, token)
      },
    },
    exit: { inlineFormula: closeNode, formula: closeNode },
  },
]
