// Formulas as LaTeX, MathJax and GitHub mark them: `\(x\)`, `\[x\]`, `\begin{align}`, `` $`x`$ `` and a `math` fence.
import type { Root, RootContent } from 'mdast'
import type { Handle } from 'mdast-util-from-markdown'
import type { State, Tokenizer } from 'micromark-util-types'
import { type Formula, nodesOf } from '../nodes.ts'
import { respell, respellEnds } from '../respellings.ts'
import { currentSource, matchAt } from './confine.ts'
import { formulaLines } from './formula.ts'
import { closeNode, code, endsLine, Steps, type Syntax } from './syntax.ts'
import { isTex, mayBeTex } from './tex-signs.ts'

const environment = String.raw`\\begin\{((?:equation|align|alignat|flalign|gather|multline|eqnarray|aligned|gathered|split|cases|array|[pbBvV]?matrix)\*?)\}`
/** Up to a blank line, a backtick, or one of `marks` after a backslash. So no stretch is searched twice for one mark. */
const upTo = (marks: string): string => String.raw`(?:[^\\\n\x60]|\n(?![ \t>]*\n)|\\(?!${marks})[^]){0,20000}`

/** Pandoc reads a macro's definition without dollar signs. It fills its line, so a sentence about one is none. */
const definition = String.raw`(?<=(?:^|\n)[ \t>]{0,40})\\(?:(?:(?:re)?newcommand|providecommand|DeclareMathOperator)\*?[{\\]|def\\)[^\n]*\}(?=[ \t]*(?:\n|$))`

const inline = new RegExp(
  [
    String.raw`${environment}${upTo(String.raw`(?:begin|end)\{\1\}`)}\\end\{\1\}`,
    definition,
    String.raw`\\eqref\{[^{}\\\n]+\}`,
    String.raw`\\\(${upTo('[()]')}\\\)`,
    String.raw`\\\[${upTo('[[\\]]')}\\\]`,
    '\\$`[^`\\n]+`\\$',
  ].join('|'),
  'y',
)
const opening = new RegExp(String.raw`(?:${environment}|\\\[)([^\n]*)`, 'y')

const closerOf = (name?: string): string => (name ? `\\end{${name}}` : '\\]')
const isBracketed = (typed: string): boolean => /^(?:\\[([]|\$)/.test(typed)

const tokenizeInline: Tokenizer = function (effects, ok, nok) {
  const { offset } = this.now()
  const [typed] = matchAt(inline, offset) ?? []
  if (!typed) return nok
  const isAfterWord = /[a-z\d]/i.test(currentSource().charAt(offset - 1))
  if (/^\\[([]/.test(typed) && !isTex(typed, isAfterWord) && (isAfterWord || !mayBeTex(typed))) return nok
  const step = new Steps(effects)
  const end = offset + typed.length
  const line: State = (next) =>
    endsLine(next)
      ? nok(next)
      : step.enter(['formulaLine'], step.upTo(this, end, step.exit(['formulaLine'], after)))(next)
  const after: State = (next) => {
    if (this.now().offset >= end) return step.exit(['otherInlineFormula'], ok)(next)
    return (next === null ? nok : step.token('lineEnding', line))(next)
  }
  return step.enter(['otherInlineFormula'], line)
}

const tokenizeBlock: Tokenizer = function (effects, ok, nok) {
  const [typed, name, rest = ''] = matchAt(opening, this.now().offset) ?? []
  const closer = closerOf(name)
  if (!typed || rest.includes(closer)) return nok
  // `\[` may be an escaped bracket, which need not be closed.
  if (!name && rest.trim() && ((rest.includes(']') && !/\[/.test(rest)) || !isTex(`\\[${rest}\\]`))) return nok
  return new Steps(effects).enter(
    ['otherFormula', 'formulaLine'],
    formulaLines(this, effects, ok, closer, 'otherFormula'),
  )
}

const enterInline: Handle = function (token) {
  const typed = this.sliceSerialize(token)
  const value = isBracketed(typed) ? typed.slice(2, -2) : typed
  this.enter({ type: 'inlineMath', value, display: /^\\(?:\[|begin)/.test(typed) }, token)
}

const enterBlock: Handle = function (token) {
  const typed = this.sliceSerialize(token)
  const name = matchAt(opening, token.start.offset)?.[1]
  const node: Formula = { type: 'math', value: name ? typed : typed.slice(2).replace(/\\\]$/, ''), display: true }
  this.enter(typed.endsWith(closerOf(name)) ? node : { ...node, unclosed: true }, token)
}

/** MyST's `{math}` may start with options, which get a message. Pandoc's `{.math}` shows the TeX. */
function readFences(node: RootContent): void {
  if (!('children' in node)) return
  node.children = node.children.map((child) => {
    if (child.type !== 'code' || !/^(?:math|\{math\})$/.test(child.lang ?? '') || /^\s*(?::\w|---)/.test(child.value))
      return child
    return { type: 'math', value: `\n${child.value}\n`, display: true, position: child.position }
  }) as typeof node.children
}

/** Reads `math` fences, settles the formulas that were in doubt, and notes how each is written with dollar signs. */
function finish(tree: Root): void {
  const source = currentSource()
  nodesOf(tree).forEach(readFences)
  const formulas = nodesOf(tree).flatMap((node) => {
    if (node.type !== 'math' && node.type !== 'inlineMath') return []
    const [from = 0, to = 0] = [node.position?.start.offset, node.position?.end.offset]
    return { node, from, to, typed: source.slice(from, to) }
  })
  const usesParentheses = formulas.some(({ typed }) => /^\\[([]/.test(typed) && isTex(typed))
  for (const { node, from, to, typed } of formulas) {
    const mark = node.display ? '$$' : '$'
    if (typed.startsWith('\\(') && !usesParentheses)
      Object.assign(node, { type: 'text', value: typed.replaceAll('\\', '') })
    else if (/^\\(?!begin|eqref)[a-z]/i.test(typed)) respell(tree, [from, from, mark], [to, to, mark])
    else if (/^[`~]/.test(typed)) respellEnds(tree, source, node, mark)
    else if (/^(?:\\[([]|\$`)/.test(typed) && !node.unclosed) respell(tree, [from, from + 2, mark], [to - 2, to, mark])
  }
}

const inlineFormula = { name: 'otherInlineFormula', tokenize: tokenizeInline }

export const otherFormulaSyntax: Syntax = [
  {
    text: { [code('\\')]: inlineFormula, [code('$')]: inlineFormula },
    flow: { [code('\\')]: { name: 'otherFormula', tokenize: tokenizeBlock, concrete: true } },
  },
  {
    enter: { otherInlineFormula: enterInline, otherFormula: enterBlock },
    exit: { otherInlineFormula: closeNode, otherFormula: closeNode },
    transforms: [finish],
  },
]
