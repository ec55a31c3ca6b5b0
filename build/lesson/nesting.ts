import type { RootContent } from 'mdast'
import { nearMiss } from '../diagnostic/nearest.ts'
import { type Block, type BlockFence, labelNode } from './nodes.ts'
import { fault, type Reading } from './reading.ts'
import { maxDepth, TooComplex } from './syntax/limits.ts'

interface Open {
  fence: BlockFence
  block: Block
}

/** Pairs the lines of colons among `siblings`, and moves what lies between them into blocks. */
export function nestBlocks(siblings: RootContent[], reading: Reading, depth: number): RootContent[] {
  if (!siblings.some((node) => node.type === 'blockFence')) return siblings
  const nested: RootContent[] = []
  const open: Open[] = []
  for (const node of siblings) {
    const into = open.at(-1)?.block.children ?? nested
    if (node.type !== 'blockFence') into.push(node)
    else if (node.colons === 2) into.push(...figurePlace(node, reading))
    else if (node.name || node.label || node.rest.trim()) {
      if (depth + open.length >= maxDepth) throw new TooComplex(node.position?.start)
      const block = openBlock(node, reading)
      into.push(block)
      open.push({ fence: node, block })
    } else close(node, open, reading)
  }
  for (const { fence } of open) neverClosed(fence, reading)
  return nested
}

function openBlock(fence: BlockFence, reading: Reading): Block {
  const rest = fence.rest.trim()
  // Pandoc and Quarto write `::: {.callout-note}`, MyST `:::{note}`.
  const name = fence.name.toLowerCase() || (/[a-z][\w-]*/i.exec(rest)?.[0] ?? '').replace(/^callout-/, '')
  if (!fence.name || rest) {
    const title = fence.name && !rest.startsWith('{') && !fence.label ? rest.replace(/^\[|[\s:\]]+$/g, '') : 'Title'
    const remedy = `Write \`:::${name || 'note'}\` or \`:::${name || 'note'}[${title}]\` alone on its line, and the content below.`
    fault(reading, fence, 'A block opens with its name and, in brackets, a title; nothing else.', remedy)
  }
  const position = fence.position && { ...fence.position }
  const children = fence.children.length > 0 ? [labelNode(fence.children, fence.position)] : []
  return { type: 'containerDirective', name: fence.name ? name : 'note', attributes: {}, children, position }
}

function close(fence: BlockFence, open: Open[], reading: Reading): void {
  // A longer line that matches an outer block closes that one.
  const outer = open.findLastIndex((each) => each.fence.colons === fence.colons)
  const skipsInner = outer >= 0 && fence.colons > (open.at(-1)?.fence.colons ?? 0)
  if (skipsInner) for (const inner of open.splice(outer + 1)) neverClosed(inner.fence, reading)
  const position = open.pop()?.block.position
  if (position && fence.position) position.end = fence.position.end
  else {
    const remedy = 'Remove it, or indent it exactly as far as the line that opens its block.'
    fault(reading, fence, `This \`${':'.repeat(fence.colons)}\` closes no block.`, remedy)
  }
}

function neverClosed(fence: BlockFence, reading: Reading): void {
  const colons = ':'.repeat(fence.colons)
  const remedy = `End it with a line \`${colons}\`, indented as this one is. After raw HTML, leave a blank line first.`
  fault(reading, fence, `The \`${colons}${fence.name}\` block is never closed.`, remedy)
}

function figurePlace(fence: BlockFence, reading: Reading): RootContent[] {
  const name = fence.label?.trim().normalize()
  if (fence.name.toLowerCase() !== 'figure') {
    const remedy = nearMiss(fence.name, ['figure'])
      ? 'Did you mean `::figure`?'
      : `Only \`::figure[name]\` has two colons. A block has three: \`:::${fence.name}\`.`
    fault(reading, fence, `\`::${fence.name}\` is not known.`, remedy)
  } else if (!name || fence.rest.trim()) {
    const remedy = 'Write `::figure[name]` alone on its line. Its caption and alt text go in the call of `figure`.'
    fault(reading, fence, '`::figure` takes the name of a figure and nothing else.', remedy)
  } else return [{ type: 'figurePlace', name, position: fence.position }]
  return []
}
