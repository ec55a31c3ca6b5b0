// The parser holds up to 10 kB for a paragraph or a table's cell, so a dense lesson far below 5 MB could fill the heap.
import type { Root } from 'mdast'
import type { Code, ParseContext, State, Tokenizer } from 'micromark-util-types'
import { walk } from '../nodes.ts'
import { TooComplex } from './limits.ts'
import { code, endsLine, type Syntax } from './syntax.ts'

/** A point stands for about 2 kB of the parser's memory. */
const maxPoints = 800_000
const blockPoints = 4
const maxCells = maxPoints / blockPoints
/** In characters. */
const maxLinkedText = 20_000_000

const points = new Map<Code, number>([...'*_~[]<`&$\\{@'].map((mark) => [code(mark), 1])).set(code('|'), blockPoints)

/** micromark looks up each reference with `Array#includes` on all the definitions. This puts a `Set` behind it. */
class Identifiers extends Array<string> {
  readonly #known = new Set<string>()

  override push(identifier: string): number {
    this.#known.add(identifier)
    return super.push(identifier)
  }

  override includes(identifier: string): boolean {
    return this.#known.has(identifier)
  }
}

const counts = new WeakMap<ParseContext, { points: number; events: number; line: number }>()

/** Counts each line before it is parsed. It is not tried inside a code fence or a block of HTML or TeX. */
const guardSize: Tokenizer = function (effects, _ok, nok) {
  const { line } = this.now()
  const count = counts.get(this.parser) ?? { points: 0, events: 0, line: 0 }
  if (count.line === line) return nok
  if (count.line === 0) Object.assign(this.parser, { defined: new Identifiers(), gfmFootnotes: new Identifiers() })
  // The tokens since the last count are a line each, or parts of the marker of a list item or quote.
  count.points += (this.events.length - count.events) / 2
  counts.set(this.parser, Object.assign(count, { events: this.events.length, line }))
  const inside: State = (next) => {
    if (count.points > maxPoints) throw tooLarge(line)
    if (endsLine(next)) return nok(next)
    count.points += points.get(next) ?? 0
    effects.consume(next)
    return inside
  }
  return (first) => {
    if (!endsLine(first)) count.points += blockPoints
    effects.enter('lookahead')
    return inside(first)
  }
}

function tooLarge(line: number): TooComplex {
  const message = 'Here this lesson passes the limit on markup, which is roughly 150,000 table cells or paragraphs.'
  const remedy = 'Split it, or move its data into a file that a cell reads or that readers download.'
  return new TooComplex({ line, column: 1 }, message, remedy)
}

/** A source with fewer characters cannot reach the limit. */
export const shortestTooLarge = maxCells / 2
export const sizeLimit: Syntax = [{ document: { null: [{ tokenize: guardSize }] } }, {}]

/** Short table rows are padded, and each reference repeats its definition, so a page's size can be quadratic. */
function checkExpansion(tree: Root): void {
  const lengths = new Map<string, number>()
  let cells = 0
  walk(tree, (node) => {
    if (node.type === 'definition' && !lengths.has(node.identifier))
      lengths.set(node.identifier, node.url.length + (node.title?.length ?? 0))
    if (node.type === 'table') cells += node.children.length * (node.align?.length ?? 0)
    if (cells > maxCells) throw tooLarge(node.position?.start.line ?? 1)
    return node.type !== 'paragraph' && node.type !== 'table'
  })
  let linked = 0
  walk(tree, (node) => {
    if (node.type === 'linkReference' || node.type === 'imageReference') linked += lengths.get(node.identifier) ?? 0
    if (linked <= maxLinkedText) return lengths.size > 0
    const message = 'The references up to here repeat more than 20 MB of addresses and titles.'
    throw new TooComplex(node.position?.start, message, 'Put a long `data:` address into a file, and link to that.')
  })
}

export const expansionLimit: Syntax = [{}, { transforms: [checkExpansion] }]
