// Obsidian's and VitePress's additions to GitHub's alerts: more kinds, a title, and `-` or `+` to fold.
import type { Paragraph, PhrasingContent, Root, RootContent } from 'mdast'
import { calloutNames } from '../blocks.ts'
import { isStatement } from '../labels.ts'
import { type Block, labelNode, walkContainers } from '../nodes.ts'
import { joinLines, splitLines } from '../passes/phrase-lines.ts'
import type { Source } from '../places.ts'
import { respell } from '../respellings.ts'
import { blockForName } from './block-names.ts'

/** The start of such a quote in the source, unless it is just as GitHub has it. */
const opening = /(>[ \t]*)\[!([a-z]+)\](?:([+-])[ \t]*|[ \t]+(?=\S)|(?<!!(?:note|tip|important|warning|caution)\]))/iy

export function readCalloutQuotes(tree: Root, { source }: Source): void {
  walkContainers(tree, (parent) => {
    parent.children = parent.children.map((node) => calloutOf(node, tree, source) ?? node)
  })
}

function calloutOf(node: RootContent, tree: Root, source: string): Block | undefined {
  const isAlert = node.type === 'containerDirective' && node.alert !== undefined
  if ((!isAlert && node.type !== 'blockquote') || node.data?.hName || !node.position) return undefined
  const from = node.position.start.offset ?? 0
  opening.lastIndex = from
  const [typed, margin = '', name = '', fold] = opening.exec(source) ?? []
  const kind = blockForName(name) ?? ''
  const [first, ...rest] = node.children as RootContent[]
  const text = first?.type === 'paragraph' ? first.children[0] : undefined
  // It is too late for an exercise or a solution, and a plugin may have taken the marker.
  const canBe = calloutNames.includes(kind) || (isStatement(kind) && !fold)
  if (!typed || !text || !canBe || !(isAlert || (text.type === 'text' && text.value.startsWith('[!')))) return undefined

  if (text.type === 'text' && (fold || !isAlert)) text.value = text.value.replace(/^(?:\[![a-z]+\])?[+-]?[ \t]*/i, '')
  const [title = [], ...lines] = splitLines((first as Paragraph).children)
  if (!fold && isAlert && !isTitle(lines, rest)) return undefined
  const label = title.filter((each) => each.type !== 'text' || each.value)
  const below: RootContent[] = lines.length > 0 ? [{ ...(first as Paragraph), children: joinLines(lines) }] : []
  const end = from + source.slice(from).search(/$/m)
  const shown = label.length > 0 ? '' : name
  respell(tree, [from + margin.length, from + typed.length, `**${shown}`], [end, end, '**<br>'])
  return {
    type: 'containerDirective',
    ...(fold ? { name: 'details', tone: kind, open: fold === '+' } : { name: kind }),
    attributes: {},
    children: [...(label.length > 0 ? [labelNode(label, first?.position)] : []), ...below, ...rest],
    position: node.position,
  }
}

/** After one of GitHub's markers, the words may be all that the alert says, or start a sentence that goes on below. */
function isTitle(lines: PhrasingContent[][], rest: RootContent[]): boolean {
  const next = lines[0]?.[0]
  return next ? !(next.type === 'text' && /^\p{Ll}/u.test(next.value)) : rest.length > 0
}
