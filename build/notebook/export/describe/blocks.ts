import type { RootContent } from 'mdast'
import type { Joined } from '../../../join/joined.ts'
import type { SlotNode } from '../../../join/page-nodes.ts'
import { showsCode, showsOutput } from '../../../lesson/cell-options.ts'
import type { Cell, Lesson } from '../../../lesson/lesson.ts'
import { type CellNode, labelOf, walk } from '../../../lesson/nodes.ts'
import { splitPlaceholders } from '../../../lesson/placeholders.ts'
import { lineOf } from '../../../lesson/places.ts'
import { continuation } from '../../../shared/markdown.ts'
import type { Block, CarriedFiles, CodeBlock, Part, ProseBlock, ValuePart } from '../../description.ts'
import { lineEnd, lineStart, type Span, spanFinder } from '../../offsets.ts'
import { forDeno } from './for-deno.ts'
import { type Placed, splice } from './splice.ts'

export interface ProseSwap extends Placed {
  attachment?: ProseBlock['attachments']
  /** Set if the notebook must not hold what was typed, even in its metadata. */
  omitted?: boolean
}

/** Where one stretch of prose ends and the next begins. A cell or a figure may stand between them. */
interface Cut extends Span {
  node?: SlotNode
}

/** Whether a cell is one of the notebook's too. The others stay in the prose, as fences. */
export function isRunnable({ run, exercise }: Cell): boolean {
  return run !== undefined || (exercise !== undefined && exercise.role !== 'solution')
}

/** The code and figures in `parent` that get a notebook cell of their own. */
export function ownCellsIn(parent: RootContent, cells: Cell[]): SlotNode[] {
  const own: SlotNode[] = []
  walk(parent, (node) => {
    if (node.type === 'figurePlace' || (node.type === 'cell' && isRunnable(cells[node.index] as Cell))) own.push(node)
  })
  return own
}

/** Cuts the lesson's text below its front matter at its cells, its sections, quizzes and predictions. */
export function cutIntoBlocks(joined: Joined, given: ProseSwap[], files: CarriedFiles['files']): Block[] {
  const { lesson } = joined
  const { source, cells, frontMatterLength: start } = lesson
  const spanOf = spanFinder(source)
  const { cuts, indents } = findCuts(lesson)
  const swapsUpTo = takerOf([...indents, ...given])
  const answered = [...joined.ids].flatMap(([node, id]) =>
    isAnswered(node) && node.position ? { at: spanOf(node).to, id } : [],
  )
  const idsUpTo = takerOf(answered)
  const code = forDeno(cells.filter(isRunnable), files)
  const blocks: Block[] = []
  let end = start
  function place({ from, to }: Span): Pick<Block, 'gap' | 'ids'> {
    const gap = source.slice(end, from)
    end = to
    return { gap, ids: idsUpTo(to).map(({ id }) => id) }
  }

  let from = start
  for (const cut of [...cuts, { from: source.length, to: source.length }]) {
    const prose = withoutBlankLines(source, { from, to: cut.from })
    if (prose) blocks.push({ ...place(prose), ...proseOf(source, prose, swapsUpTo(prose.to)) })
    from = cut.to
    const { node } = cut
    if (node?.type === 'figurePlace') {
      blocks.push({ kind: 'figure', ...place(cut), name: node.name, typed: source.slice(cut.from, cut.to) })
    } else if (node) {
      const cell = cells[node.index] as Cell
      blocks.push({ ...place(cut), ...codeOf(cell, node, lesson), cell: node.index, code: code.get(cell) ?? [] })
    }
  }
  return blocks
}

function findCuts({ source, tree, cells }: Lesson): { cuts: Cut[]; indents: ProseSwap[] } {
  const spanOf = spanFinder(source)
  const cuts: Cut[] = []
  const indents: ProseSwap[] = []
  for (const top of tree.children) {
    const outer = spanOf(top)
    const inner = ownCellsIn(top, cells)
      .filter(({ position }) => position)
      .map((node) => ({ from: lineStart(source, spanOf(node).from), to: lineEnd(source, spanOf(node).to), node }))
    if (top.type === 'heading' && outer.from >= 0)
      cuts.push({ from: lineStart(source, outer.from), to: lineStart(source, outer.from) })
    for (const [index, cut] of inner.entries()) {
      cuts.push(cut)
      const lead = source.slice(cut.from, spanOf(cut.node).from)
      indents.push(...indentsAfter(source, { from: cut.to, to: inner[index + 1]?.from ?? outer.to }, lead))
    }
    if (isAnswered(top)) cuts.push({ from: outer.to, to: outer.to })
  }
  return { cuts, indents }
}

function isAnswered(node: RootContent): boolean {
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

function codeOf(cell: Cell, node: CellNode, lesson: Lesson): Omit<CodeBlock, 'gap' | 'ids' | 'cell' | 'code'> {
  const captionLine = labelOf(node) && node.children[0]?.position?.start.line
  const head: Part[] = []
  for (let line = cell.fence.line + 1; line < cell.line; line++) {
    const text = `${lineOf(lesson, line).replace(/^[\s>]*/, '')}\n`
    if (line === captionLine) head.push(...cutAtPlaceholders(text, 'comment'))
    // An empty cell's code starts past its closing fence.
    else if (!/^[`~]/.test(text)) head.push(text)
  }
  const role = cell.exercise?.role === 'solution' ? undefined : cell.exercise?.role
  return {
    kind: 'code',
    opening: lineOf(lesson, cell.fence.line),
    head,
    run: cell.run,
    role,
    showsCode: showsCode(cell) && role !== 'check',
    showsOutput: showsOutput(cell),
    mustThrow: cell.options.error,
  }
}

/** Text that is not Markdown, cut at its placeholders. */
export function cutAtPlaceholders(text: string, within: ValuePart['within']): Part[] {
  return text.split(/(\\\{(?=\{))/).flatMap((piece, index): Part[] => {
    if (index % 2) return [{ typed: piece, shown: '{' }]
    return splitPlaceholders(piece).map((part) =>
      typeof part === 'string' ? part : { typed: part.value, key: part.key, spec: part.spec, within },
    )
  })
}

/** Gives a function that returns the items up to an offset, each only once. */
function takerOf<Item extends { at: number }>(given: Item[]): (offset: number) => Item[] {
  const items = given.toSorted((a, b) => a.at - b.at)
  let next = 0
  return (offset) => {
    const first = next
    while ((items[next]?.at ?? Number.POSITIVE_INFINITY) <= offset) next++
    return items.slice(first, next)
  }
}
