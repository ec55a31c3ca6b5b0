// Reports other tools' markup that would stand on the page as it is typed. `foreign/` lists it.
import type { Node, Root, RootContent } from 'mdast'
import { leadingAttributes } from '../attributes.ts'
import { type Construct, constructs } from '../foreign/constructs.ts'
import { foreignFence } from '../foreign/fences.ts'
import { hidingAttribute, notHidden } from '../hiding/attributes.ts'
import { nodesOf } from '../nodes.ts'
import { locator } from '../places.ts'
import { addError, addWarning, type Reporter } from '../reporter.ts'

/** Of one construct in one lesson. */
const mostWarnings = 10
/** What may stand before a construct that starts a line. */
const margins = /^[ \t>]*(?:(?:[-*+:]|\d+\.) +(?=[^\s-]))?/gm

/** The tree is as plugins have left it, so what one of those has rendered gets no message. */
export function lintForeign(tree: Root, reporter: Reporter): void {
  const nodes = nodesOf(tree)
  lintFences(nodes, reporter)
  for (const node of nodes) {
    const hiding = node.data?.attributes && hidingAttribute(node.data.attributes)
    if (hiding) addError(reporter, 'not-hidden', node, ...notHidden(hiding))
  }
  const claim = claimer(nodes, tree, reporter.source)
  const lineStarts = Array.from(reporter.source.matchAll(margins), ({ 0: margin, index }) => index + margin.length)
  for (const construct of constructs) lintConstruct(construct, lineStarts, claim, reporter)
}

function lintFences(nodes: RootContent[], reporter: Reporter): void {
  const refused = reporter.diagnostics.filter(({ code }) => code === 'fence-not-hidden')
  const refusedLines = new Set(refused.map(({ place }) => place?.line))
  const said = new Set<string>()
  for (const node of nodes) {
    if (node.type !== 'code' || node.data?.hName || refusedLines.has(node.position?.start.line)) continue
    const found = foreignFence(node)
    if (!found || (found.once && said.has(found.message))) continue
    said.add(found.message)
    if (found.hides) addError(reporter, 'not-hidden', node, found.message, found.remedy)
    else addWarning(reporter, 'foreign', node, found.message, found.remedy)
  }
}

/** Whether a match is in a node of the given type, and has neither been read nor reported yet. */
type Claim = (match: RegExpExecArray, types: Construct['within']) => boolean

function claimer(nodes: RootContent[], tree: Root, source: string): Claim {
  /** At each offset, the innermost node's index. The root's is 0. */
  const owners = new Uint32Array(source.length)
  /** What is left of each text, by its start. Passes take marks out of it and split it, and leave its position. */
  const texts = new Map<number, string>()
  const startOf = (node: RootContent): number => spanOf(node)?.start.offset ?? -1
  for (const [index, node] of nodes.entries()) {
    const from = startOf(node)
    if (from < 0) continue
    const isKnown = node.type === 'text' && texts.has(from)
    if (node.type === 'text') texts.set(from, (texts.get(from) ?? '') + node.value)
    if (!isKnown) owners.fill(index, from, 'children' in node ? from + 1 : spanOf(node)?.end.offset)
  }
  for (const [from, to] of tree.data?.respellings?.flat() ?? []) owners.fill(0, from, to)
  return ({ 0: typed, index }, types = ['text']) => {
    const node = nodes[owners[index] as number] as RootContent
    if (!types.includes(node.type) || source[index - 1] === '\\') return false
    // A brace of the text's own may be left where a label has been read.
    const sign = /^\{ ?#/.exec(typed)?.[0] ?? typed.replace(/^\\(?=[^a-z ])/, '').charAt(0)
    if (node.type === 'text' && !texts.get(startOf(node))?.includes(sign)) return false
    owners.fill(0, index, index + typed.length)
    return true
  }
}

const spanOf = (node: RootContent): Node['position'] =>
  node.position ?? (node.type === 'text' ? node.data?.whole : undefined)

function* matchesOf({ pattern }: Construct, lineStarts: number[], source: string): Generator<RegExpExecArray> {
  if (!pattern.sticky) return yield* source.matchAll(pattern)
  for (const start of lineStarts) {
    pattern.lastIndex = start
    const found = pattern.exec(source)
    if (found) yield found
  }
}

function lintConstruct(construct: Construct, lineStarts: number[], claim: Claim, reporter: Reporter): void {
  const { what, remedy, hides, given, within } = construct
  const { source } = reporter
  if (given && !given.test(source)) return
  const locate = locator(reporter, undefined, source)
  let warnings = 0
  for (const match of matchesOf(construct, lineStarts, source)) {
    const mark = match[0].trim()
    const attributes = leadingAttributes(mark)?.attributes
    const hiding = attributes && hidingAttribute(attributes)
    if (!claim(match, within) || (!hiding && !hides && warnings++ >= mostWarnings)) continue
    const at: Pick<Node, 'position'> = { position: locate(match.index, mark) }
    const advice = typeof remedy === 'string' ? remedy : remedy(match[1] ?? '')
    const quoted = mark.includes('`') ? `\`\` ${mark} \`\`` : `\`${mark}\``
    if (hiding) addError(reporter, 'not-hidden', at, ...notHidden(hiding))
    else if (hides)
      addError(reporter, 'not-hidden', at, `${quoted} is ${what}, so what it hides would be published.`, advice)
    else addWarning(reporter, 'foreign', at, `${quoted} is ${what}, and has no such meaning here.`, advice)
  }
}
