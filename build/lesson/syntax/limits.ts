// micromark takes quadratic time in a line's nesting depth and in a paragraph's markup, so guards count both.
import type { Parent } from 'mdast'
import type { Construct, Point, State, TokenizeContext, Tokenizer } from 'micromark-util-types'
import { UserError } from '../../shared/user-error.ts'
import { code, type Syntax } from './syntax.ts'

export const maxDepth = 100
const maxIndent = 200
const maxLazyLines = 500
const maxMarks = 2000
/** The parser holds about 2 kB for each line. */
const maxLines = 500_000
const flatten = `Keep lists, quotes, blocks and emphasis within ${maxDepth} levels and ${maxIndent} columns of the margin.`

export class TooComplex extends UserError {
  point: Pick<Point, 'line' | 'column'> | undefined

  constructor(point: TooComplex['point'], message = 'The Markdown is nested too deeply here.', remedy = flatten) {
    super(message, remedy)
    this.point = point
  }
}

/** What must be refused before the parser starts. micromark rescans a line of list markers for each of them. */
export function checkSource(markdown: string): void {
  if (markdown.length > maxLines && markdown.split('\n', maxLines + 2).length > maxLines + 1) {
    const message = 'This lesson has more than 500,000 lines.'
    throw new TooComplex({ line: maxLines + 1, column: 1 }, message, 'Split it, or move its data into files beside it.')
  }
  const found = new RegExp(String.raw`^[ \t>]*(?:[-*][ \t]+){${maxDepth}}[-*][-* \t]*[^-*\s]`, 'm').exec(markdown)
  if (found) throw new TooComplex({ line: markdown.slice(0, found.index).split('\n').length, column: 1 })
}

const guardIndent: Tokenizer = function (_effects, _ok, nok) {
  if (this.now().column > maxIndent) throw new TooComplex(this.now())
  return nok
}

const guardLazyLines: Tokenizer = function (_effects, _ok, nok) {
  const { line } = this.now()
  let count = 0
  while (this.parser.lazy[line - count - 1]) count++
  if (count <= maxLazyLines) return nok
  const message = `More than ${maxLazyLines} lines in a row continue a list item or quote without its indent or \`>\`.`
  const remedy = 'Indent them, or end the item or quote with a blank line.'
  throw new TooComplex({ line: line - count, column: 1 }, message, remedy)
}

const marksSeen = new WeakMap<TokenizeContext, number>()

const guardMarks: Tokenizer = function (effects, _ok, nok) {
  const point = this.now()
  let marks = marksSeen.get(this) ?? 0
  return (mark) => {
    // A run of `*` or `_` is one token, but as many levels.
    const run: State = (next) => {
      if (++marks > maxMarks) {
        const message = `This paragraph has more than ${maxMarks} brackets and marks of emphasis, code or HTML.`
        throw new TooComplex(point, message, 'Divide it with blank lines, or put it in a code fence.')
      }
      marksSeen.set(this, marks)
      effects.consume(next)
      return (after) => (after === mark && (mark === code('*') || mark === code('_')) ? run(after) : nok(after))
    }
    effects.enter('lookahead')
    return run(mark)
  }
}

/** A tag or a code span that closes costs nothing more, so only the others count. Neither starts inside a run. */
const unclosedGuard: Construct = { tokenize: guardMarks, add: 'after', previous: (before) => before !== code('`') }

function checkDepth(node: Parent, depth: number): void {
  if (depth > maxDepth) throw new TooComplex(node.position?.start)
  for (const child of node.children) if ('children' in child) checkDepth(child, depth + 1)
}

const guarding = (characters: string, guard: Construct): Record<number, Construct> =>
  Object.fromEntries([...characters].map((character) => [code(character), guard]))

export const limitSyntax: Syntax = [
  { document: guarding('>-+*:[0123456789', { tokenize: guardIndent }) },
  { transforms: [(tree) => checkDepth(tree, 0)] },
]

/** Each guard is needed only if the whole source has enough lines, or marks, to reach its limit. */
export const limitsOfLongSources: [trigger: RegExp, load: () => Syntax][] = [
  [new RegExp(`^(?:[^\\n]*\\n){${maxLazyLines}}`), () => [{ document: { null: [{ tokenize: guardLazyLines }] } }, {}]],
  [
    new RegExp(`^(?:[^*_~[\\]<\`]*[*_~[\\]<\`]){${maxMarks}}`),
    () => [{ text: { ...guarding('*_~[]', { tokenize: guardMarks }), ...guarding('<`', unclosedGuard) } }, {}],
  ],
]
