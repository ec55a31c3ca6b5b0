import type { Root, RootContent } from 'mdast'
import { blockNames, calloutNames } from '../blocks.ts'
import { refuseLeaf } from '../lint/blocks.ts'
import { type Block, type BlockFence, labelNode, walkContainers } from '../nodes.ts'
import { addError, type Reporter } from '../reporter.ts'
import { maxDepth, TooComplex } from '../syntax/limits.ts'
import { inputPlaceOf, isInputLine } from './input-place.ts'

interface Open {
  fence: BlockFence
  block: Block
}

/**
 * Pairs the `:::` lines of each container, and moves what lies between them into blocks. Those in another tool's spelling
 * then become ours.
 */
export async function nestBlocks(tree: Root, reporter: Reporter): Promise<void> {
  let hasOthers = false
  walkContainers(tree, (parent, depth) => {
    if (!parent.children.some(({ type }) => type === 'blockFence')) return
    hasOthers ||= parent.children.some((node) => node.type === 'blockFence' && isOther(node))
    parent.children = nest(parent.children, depth, reporter)
  })
  if (hasOthers) (await import('../foreign/blocks.ts')).readOtherBlocks(tree, reporter)
}

function isOther({ colons, name, rest, attributes }: BlockFence): boolean {
  if (colons === 2 || !(name || rest)) return false
  const kind = name.toLowerCase()
  return (
    !blockNames.includes(kind) ||
    Object.keys(attributes ?? {}).some((key) => key !== 'id' || calloutNames.includes(kind))
  )
}

function nest(siblings: RootContent[], depth: number, reporter: Reporter): RootContent[] {
  const nested: RootContent[] = []
  const open: Open[] = []
  for (const node of siblings) {
    const into = open.at(-1)?.block.children ?? nested
    if (node.type !== 'blockFence') into.push(node)
    else if (node.colons === 2) into.push(...leafOf(node, reporter))
    else if (node.name || node.label || node.rest.trim()) {
      if (depth + open.length >= maxDepth) throw new TooComplex(node.position?.start)
      const block = openBlock(node, reporter)
      into.push(block)
      open.push({ fence: node, block })
    } else close(node, open, reporter)
  }
  for (const { fence } of open) neverClosed(fence, reporter)
  return nested
}

function openBlock(fence: BlockFence, reporter: Reporter): Block {
  const { name, attributes, titleSpan, claimable } = fence
  if (!attributes || (!name && !fence.rest)) {
    const shown = name.replace(/[{}]/g, '') || 'note'
    const remedy = `Write \`:::${shown}\`, \`:::${shown}[Title]\` or \`:::${shown}[Title]{#id}\` alone on its line, and the content below.`
    addError(reporter, 'block', fence, 'A block opens with its name, a title and attributes; nothing else.', remedy)
  }
  const position = fence.position && { ...fence.position }
  const children = fence.children.length > 0 ? [labelNode(fence.children, labelPosition(fence))] : []
  // Plugins' names are case-sensitive, as in `:::CodeGroup`.
  const kept = blockNames.includes(name.toLowerCase()) ? name.toLowerCase() : name
  return {
    type: 'containerDirective',
    name: kept,
    attributes: attributes ?? {},
    children,
    position,
    titleSpan,
    claimable,
  }
}

function labelPosition({ position, titleSpan }: BlockFence): BlockFence['position'] {
  if (!position || !titleSpan) return undefined
  const { start } = position
  const offset = titleSpan.to + 1
  return { start, end: { line: start.line, column: start.column + offset - (start.offset ?? 0), offset } }
}

function close(fence: BlockFence, open: Open[], reporter: Reporter): void {
  // A fence with more colons than the innermost block closes an outer block that has as many.
  const outer = open.findLastIndex((each) => each.fence.colons === fence.colons)
  const skipsInner = outer >= 0 && fence.colons > (open.at(-1)?.fence.colons ?? 0)
  if (skipsInner) for (const inner of open.splice(outer + 1)) neverClosed(inner.fence, reporter)
  const position = open.pop()?.block.position
  if (position && fence.position) position.end = fence.position.end
  else {
    const remedy = 'Remove it, or indent it exactly as far as the line that opens its block.'
    addError(reporter, 'block', fence, `This \`${':'.repeat(fence.colons)}\` closes no block.`, remedy)
  }
}

function neverClosed(fence: BlockFence, reporter: Reporter): void {
  const colons = ':'.repeat(fence.colons)
  const remedy = `End it with a line \`${colons}\`, indented as this one is. After raw HTML, leave a blank line first.`
  addError(reporter, 'block', fence, `The \`${colons}${fence.name}\` block is never closed.`, remedy)
}

/** A line with two colons places a figure or an input, or is left for a plugin to claim. */
function leafOf(fence: BlockFence, reporter: Reporter): RootContent[] {
  const { children, attributes, position } = fence
  const name = fence.label?.trim().normalize()
  if (fence.name.toLowerCase() !== 'figure') {
    if (attributes && fence.claimable)
      return [{ type: 'leafDirective', name: fence.name, attributes, children, position }]
    if (isInputLine(fence)) return inputPlaceOf(fence, reporter)
    refuseLeaf(fence, reporter)
  } else if (!name || fence.rest.trim()) {
    const remedy = 'Write `::figure[name]` alone on its line. Its caption and alt text go in the call of `figure`.'
    addError(reporter, 'block', fence, '`::figure` takes the name of a figure and nothing else.', remedy)
  } else return [{ type: 'figurePlace', name, position }]
  return []
}
