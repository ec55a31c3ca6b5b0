import type { RootContent } from 'mdast'
import type { Joined } from '../../../join/joined.ts'
import { showsCode, showsOutput } from '../../../lesson/cell-options.ts'
import type { Cell } from '../../../lesson/lesson.ts'
import { type CellNode, type Block as Directive, type FigurePlace, walk } from '../../../lesson/nodes.ts'
import { splitPlaceholders } from '../../../lesson/placeholders.ts'
import { lineOf } from '../../../lesson/places.ts'
import type { Blank, Block, CodeBlock, Parcel, Part, ProseBlock } from '../../description.ts'
import { continuation } from '../../markdown.ts'
import { lineEnd, lineStart, type Span, spanFinder } from '../../offsets.ts'
import { forDeno } from './for-deno.ts'
import { isRunnable, type ProseSwap } from './prose-swaps.ts'
import { inOrder, splice } from './splice.ts'

/** Where one stretch of prose ends and the next begins. A cell or a figure may stand between them. */
interface Cut extends Span {
  node?: CellNode | FigurePlace
}

/** Cuts the lesson's text, from the offset `start` on, at its cells, its sections, quizzes and predictions. */
export function cutIntoBlocks(joined: Joined, start: number, given: ProseSwap[], files: Parcel['files']): Block[] {
  const { source, cells } = joined.lesson
  const { cuts, anchors, indents } = survey(joined)
  const swaps = new Queue(inOrder([...indents, ...given]) as ProseSwap[])
  const ids = new Queue(anchors.sort((a, b) => a.at - b.at))
  const code = forDeno(cells.filter(isRunnable), files)
  const blocks: Block[] = []
  let end = start
  function place({ from, to }: Span): Pick<Block, 'gap' | 'ids'> {
    const gap = source.slice(end, from)
    end = to
    return { gap, ids: ids.upTo(to).map(({ id }) => id) }
  }

  let from = start
  for (const cut of [...cuts, { from: source.length, to: source.length }]) {
    const prose = withoutBlankLines(source, { from, to: cut.from })
    if (prose) blocks.push({ ...place(prose), ...proseOf(source, prose, swaps.upTo(prose.to)) })
    from = cut.to
    const { node } = cut
    const cell = node?.type === 'cell' ? (cells[node.index] as Cell) : undefined
    if (node?.type === 'figurePlace') {
      blocks.push({ kind: 'figure', ...place(cut), name: node.name, typed: source.slice(cut.from, cut.to) })
    } else if (node && cell) {
      blocks.push({ ...place(cut), ...codeOf(cell, joined), cell: node.index, code: code.get(cell) ?? [] })
    }
  }
  return blocks
}

function survey(joined: Joined): { cuts: Cut[]; anchors: { at: number; id: string }[]; indents: ProseSwap[] } {
  const { lesson, ids } = joined
  const { source } = lesson
  const spanOf = spanFinder(source)
  const cuts: Cut[] = []
  const anchors: { at: number; id: string }[] = []
  const indents: ProseSwap[] = []

  for (const top of lesson.tree.children) {
    const outer = spanOf(top)
    const stands: Cut[] = []
    walk(top, (node) => {
      const { from, to } = spanOf(node)
      if (from < 0) return
      const id = isAnswered(node) && ids.get(node)
      if (id) anchors.push({ at: to, id })
      if (node.type === 'figurePlace' || (node.type === 'cell' && isRunnable(lesson.cells[node.index] as Cell))) {
        stands.push({ from: lineStart(source, from), to: lineEnd(source, to), node })
      }
    })
    if (top.type === 'heading' && outer.from >= 0)
      cuts.push({ from: lineStart(source, outer.from), to: lineStart(source, outer.from) })
    for (const [index, stand] of stands.entries()) {
      cuts.push(stand)
      const lead = source.slice(stand.from, spanOf(stand.node as CellNode).from)
      indents.push(...indentsAfter(source, { from: stand.to, to: stands[index + 1]?.from ?? outer.to }, lead))
    }
    if (isAnswered(top)) cuts.push({ from: outer.to, to: outer.to })
  }
  return { cuts, anchors, indents }
}

function isAnswered(node: RootContent): node is Directive {
  return node.type === 'containerDirective' && (node.name === 'quiz' || node.name === 'predict')
}

/** What is left of a list item below its cell starts a notebook cell, where its indentation would make it code. */
function indentsAfter(source: string, { from, to }: Span, lead: string): ProseSwap[] {
  const indent = continuation(lead)
  if (!/^\s+$/.test(indent)) return []
  const lines = source.slice(from, to).matchAll(new RegExp(`(?<=\\n)[ \\t]{1,${indent.length}}`, 'g'))
  return Array.from(lines, ({ 0: typed, index }) => ({ at: from + index, part: { typed, shown: '' } }))
}

function withoutBlankLines(source: string, { from, to }: Span): Span | undefined {
  const isBlank = (offset: number): boolean => /[\s>]/.test(source.charAt(offset))
  let [first, last] = [from, to - 1]
  while (first < to && isBlank(first)) first++
  while (last > first && isBlank(last)) last--
  return first < to ? { from: Math.max(from, lineStart(source, first)), to: lineEnd(source, last) } : undefined
}

function proseOf(source: string, { from, to }: Span, given: ProseSwap[]): Omit<ProseBlock, 'gap' | 'ids'> {
  const swaps = given.filter(({ at }) => at >= from)
  const omitted = new Set<Part>(swaps.flatMap(({ part, omitted }) => (omitted ? part : [])))
  const parts = splice(source.slice(from, to), swaps, from).map((part) =>
    omitted.has(part) && typeof part !== 'string' && 'shown' in part ? part.shown : part,
  )
  const attachments = swaps.flatMap(({ attachment }) => Object.entries(attachment ?? {}))
  return { kind: 'prose', parts, attachments: attachments.length > 0 ? Object.fromEntries(attachments) : undefined }
}

function codeOf(cell: Cell, { lesson }: Joined): Omit<CodeBlock, 'gap' | 'ids' | 'cell' | 'code'> {
  const headLines = Array.from({ length: cell.line - cell.fence.line - 1 }, (_, index) => {
    return `${lineOf(lesson, cell.fence.line + 1 + index).replace(/^[\s>]*/, '')}\n`
  }).filter((line) => !/^[`~]/.test(line)) // An empty cell's code starts past its closing fence.
  const role = cell.exercise?.role === 'solution' ? undefined : cell.exercise?.role
  return {
    kind: 'code',
    opening: lineOf(lesson, cell.fence.line),
    head: headLines.flatMap((line) => (/^[/ |]*caption\b/.test(line) ? withBlanks(line, 'comment') : line)),
    run: cell.run,
    role,
    showsCode: showsCode(cell) && role !== 'check',
    showsOutput: showsOutput(cell),
    mustThrow: cell.options.error,
  }
}

/** Text that is not Markdown, cut at its placeholders. */
export function withBlanks(text: string, within: Blank['within']): Part[] {
  return text.split(/(\\\{(?=\{))/).flatMap((piece, index): Part[] => {
    if (index % 2) return [{ typed: piece, shown: '{' }]
    return splitPlaceholders(piece).map((part) =>
      typeof part === 'string' ? part : { typed: part.value, key: part.key, spec: part.spec, within },
    )
  })
}

/** Hands out things that are sorted by offset, each once. */
class Queue<Item extends { at: number }> {
  readonly #items: Item[]
  #next = 0

  constructor(items: Item[]) {
    this.#items = items
  }

  upTo(offset: number): Item[] {
    const first = this.#next
    while ((this.#items[this.#next]?.at ?? Number.POSITIVE_INFINITY) <= offset) this.#next++
    return this.#items.slice(first, this.#next)
  }
}
