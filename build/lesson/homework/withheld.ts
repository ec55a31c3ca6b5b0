// `solutions: false`. The lesson that is published is parsed from a text without them, so no later stage has any to leak.
import type { Node, Root, RootContent } from 'mdast'
import { continuation } from '../../shared/markdown.ts'
import type { Cell, Withheld } from '../lesson.ts'
import { nodesOf, walk } from '../nodes.ts'
import { addError, type Reporter } from '../reporter.ts'
import { refuseLookalikes } from './lookalikes.ts'
import { isWithheld } from './solutions.ts'

type Definitions = Map<string, RootContent>

/** Finds the solutions, and the footnotes and links that only they use. Plugins have not yet had the tree. */
export function findWithheld(tree: Root, cells: Cell[], reporter: Reporter): Withheld | undefined {
  const solutions = new Set<RootContent>()
  refuseLookalikes(tree, cells, reporter)
  walk(tree, (node) => !(isWithheld(node, cells) && solutions.add(node)))
  if (solutions.size === 0) return undefined

  const definitions: Definitions = new Map()
  const defined = nodesOf(tree).filter(isDefinition)
  for (const node of defined.toReversed()) definitions.set(nameOf(node), node)
  const outside = usedFrom(tree.children, definitions, solutions)
  const theirs = new Set([...usedFrom([...solutions], definitions)].filter((each) => !outside.has(each)).map(nameOf))
  // A second definition of a name is on no page, but a notebook would have it.
  const parts = [...solutions, ...defined.filter((each) => theirs.has(nameOf(each)))]
  const inside = parts.flatMap((part) => ('children' in part ? nodesOf(part) : part))
  for (const stray of inside.filter((node) => outside.has(node))) {
    const message = 'This stands in a solution, which is withheld, but the text outside refers to it.'
    addError(reporter, 'solution', stray, message, 'Move it out of the solution.')
  }
  return {
    source: withComments(reporter.source, parts.flatMap(spansOf)),
    figures: inside.flatMap((node) => (node.type === 'figurePlace' ? node.name : [])),
  }
}

function isDefinition(node: RootContent): boolean {
  return node.type === 'definition' || node.type === 'footnoteDefinition'
}

/** The same for a definition and the references to it, and empty for any other node. */
function nameOf(node: RootContent): string {
  return 'identifier' in node ? `${node.type.startsWith('footnote')} ${node.identifier.toUpperCase()}` : ''
}

/** The definitions that `nodes` refer to, also by way of footnotes. */
function usedFrom(nodes: RootContent[], definitions: Definitions, skipped?: Set<RootContent>): Set<RootContent> {
  const used = new Set<RootContent>()
  function visit(node: RootContent): boolean {
    if (isDefinition(node) || skipped?.has(node)) return false
    const definition = definitions.get(nameOf(node))
    if (definition) used.add(definition)
    return true
  }
  for (const node of nodes) walk(node, visit)
  for (const each of used) for (const child of 'children' in each ? each.children : []) walk(child, visit)
  return used
}

/** A cell's list of notes stands below its fence. A note `^[…]` has no place but the one that cites it. */
function spansOf(node: RootContent): [from: number, to: number][] {
  const start = node.position?.start.offset
  const endOf = (each?: Node): number => each?.position?.end.offset ?? 0
  const last = 'children' in node ? node.children.at(-1) : undefined
  return start === undefined ? [] : [[start, Math.max(endOf(node), endOf(last))]]
}

/** Makes each span an empty comment of as many lines. So the rest keeps its places, and lists on either side stay apart. */
function withComments(source: string, spans: [from: number, to: number][]): string {
  let [text, end] = ['', 0]
  for (const [from, to] of spans.sort(([a], [b]) => a - b)) {
    if (from < end || to <= from) continue
    const lead = continuation(source.slice(source.lastIndexOf('\n', from) + 1, from))
    const lines = source.slice(from, to).split('\n')
    const typed = lines.slice(0, lines.findLastIndex((line) => /[^\s>]/.test(line)) + 1)
    text += `${source.slice(end, from)}<!--${`\n${lead}`.repeat(typed.length - 1)} -->`
    end = from + typed.join('\n').length
  }
  return text + source.slice(end)
}
