// remark-math would read `$5 or $` as math, and drop what follows an opening `$$` on its line.
import { factorySpace } from 'micromark-factory-space'
import { asciiDigit, markdownLineEnding, markdownLineEndingOrSpace } from 'micromark-util-character'
import type { Effects, State, TokenizeContext, Tokenizer, TokenType } from 'micromark-util-types'
import type { Formula } from '../nodes.ts'
import { matchAt } from './confine.ts'
import { closeNode, code, endsLine, partial, Steps, type Syntax } from './syntax.ts'

const dollar = code('$')
const backslash = code('\\')

/** `{{` after a dollar sign stands for digits: `${{low}}-${{high}}`. */
const amount = partial((effects, ok, nok) => (next) => {
  if (next !== code('{')) return asciiDigit(next) ? ok(next) : nok(next)
  return new Steps(effects).token('lookahead', (second) => (second === code('{') ? ok(second) : nok(second)))(next)
})

/** Pandoc's rule: no space just inside a single dollar sign, and no digit just after the closing one. */
const tokenizeInline: Tokenizer = function (effects, ok, nok) {
  const step = new Steps(effects)
  let display = false
  const afterOpening: State = (next) => {
    if (next !== dollar) return markdownLineEndingOrSpace(next) ? nok(next) : inside(next)
    display = true
    effects.consume(next)
    return (first) => (first === dollar ? nok(first) : inside(first))
  }
  const inside: State = (next) => {
    if (next === null || next === code('`')) return nok(next)
    if (markdownLineEnding(next)) return step.exit(['formulaLine'], step.token('lineEnding', lineStart))(next)
    if (next === dollar && !display && markdownLineEndingOrSpace(this.previous)) return nok(next)
    effects.consume(next)
    if (next === dollar) return display ? step.text('$', end, inside) : effects.check(amount, nok, end)
    return next === backslash ? escaped : inside
  }
  const lineStart: State = (next) => (endsLine(next) ? nok : step.enter(['formulaLine'], inside))(next)
  const escaped: State = (next) => {
    if (next !== dollar && next !== backslash) return inside(next)
    effects.consume(next)
    return inside
  }
  const end = step.exit(['formulaLine', 'inlineFormula'], ok)
  if (this.previous === dollar && this.events.at(-1)?.[1].type === 'data') return nok
  // A unit, as in `Price (US$) and cost (US$)`.
  if (matchAt(/\$\)(?!\$)/y, this.now().offset)) return nok
  return step.enter(['inlineFormula', 'formulaLine'], step.text('$', afterOpening, nok))
}

/** A line break that stays inside the list item or quote. */
const continuation = partial(function (effects, ok, nok) {
  const lineStart: State = (first) => (this.parser.lazy[this.now().line] ? nok(first) : ok(first))
  return (next) => (next === null ? nok : new Steps(effects).token('lineEnding', lineStart))(next)
})

/** The rest of a formula that starts a line and closes on a later one, so that lines such as `- b` are not Markdown. */
export function formulaLines(
  context: TokenizeContext,
  effects: Effects,
  ok: State,
  closer: string,
  token: TokenType = 'formula',
): State {
  const step = new Steps(effects)
  let tail = ''
  let isEscaped = false
  const inside: State = (next) => {
    if (tail === closer) return step.exit(['formulaLine'], closed)(next)
    if (endsLine(next)) return step.exit(['formulaLine'], lineEnd)(next)
    tail = (tail + (isEscaped && (next === dollar || next === backslash) ? ' ' : String.fromCharCode(next ?? 0))).slice(
      -closer.length,
    )
    isEscaped = next === backslash && !isEscaped
    effects.consume(next)
    return inside
  }
  const lineEnd: State = (next) => {
    if (context.interrupt) return ok(next)
    tail = ''
    isEscaped = false
    return effects.attempt(continuation, lineStart, closed)(next)
  }
  const lineStart: State = (next) => (endsLine(next) ? lineEnd : step.enter(['formulaLine'], inside))(next)
  const prose: State = (next) => {
    if (endsLine(next)) return ok(next)
    effects.enter('paragraph')
    effects.enter('chunkText', { contentType: 'text' })
    return step.restOfLine(['chunkText', 'paragraph'], ok)(next)
  }
  const closed = step.exit([token], factorySpace(effects, prose, 'whitespace'))
  return inside
}

const tokenizeBlock: Tokenizer = function (effects, ok, nok) {
  if (!matchAt(/\$\$[^$\n]*(?![^\n])/y, this.now().offset)) return nok
  const step = new Steps(effects)
  return step.enter(['formula', 'formulaLine'], step.text('$$', formulaLines(this, effects, ok, '$$'), nok))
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
