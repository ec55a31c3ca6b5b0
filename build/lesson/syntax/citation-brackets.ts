// The brackets of `[see @a, p. 3; @b]` and `@a [p. 3]`. They are looked for in the tree, where those of links are gone.
// Each becomes a node, and what stands between them stays ordinary Markdown.
import type { Nodes, PhrasingContent, Root, Text } from 'mdast'
import type { Citation } from '../citation.ts'
import type { Position } from '../nodes.ts'
import { currentSource } from './confine.ts'

type Point = Position['start']

const locator = /^\s+(?:\d|§|(?:pp?|ch|chap|sec|fig|vol|eq)\.|(?:page|chapter|section)s?\b)/i

const isKey = (node?: PhrasingContent): node is Citation => node?.type === 'citation' && node.key !== undefined
const textIn = (node?: PhrasingContent): string => (node?.type === 'text' ? node.value : '')

export function readBrackets(tree: Root): void {
  const visit = (node: Nodes, inLink: boolean): void => {
    const isImage = node.type === 'image' || node.type === 'imageReference'
    const children = (isImage ? node.data?.alt : 'children' in node ? node.children : undefined) as PhrasingContent[]
    for (const child of children ?? []) {
      if (child.type === 'citation' && inLink) child.inLink = true
      visit(child, inLink || child.type === 'link' || child.type === 'linkReference')
    }
    if (!inLink && children?.some(isKey))
      Object.assign(isImage ? (node.data as object) : node, { [isImage ? 'alt' : 'children']: withBrackets(children) })
  }
  visit(tree, false)
}

function withBrackets(children: PhrasingContent[]): PhrasingContent[] {
  const brackets = new Set<PhrasingContent>()
  const nodes = children.flatMap((node): PhrasingContent[] =>
    node.type === 'text' ? cutAtBrackets(node, brackets) : [node],
  )
  /** The brackets that are open, each with the keys directly inside it. */
  let open: { at: number; keys: number[] }[] = []
  for (const [index, node] of nodes.entries()) {
    if (node.type === 'languageMark') open = []
    else if (isKey(node)) open.at(-1)?.keys.push(index)
    else if (brackets.has(node) && textIn(node) === '[') open.push({ at: index, keys: [] })
    else if (brackets.has(node)) {
      const pair = open.pop()
      if (pair && index > pair.at + 1) enclose(nodes, pair.at, index, pair.keys)
    }
  }
  return withTextsJoined(nodes)
}

function enclose(nodes: PhrasingContent[], from: number, to: number, keys: number[]): void {
  const mark = (index: number, before: string): void => {
    const { value, position } = nodes[index] as Text
    nodes[index] = { type: 'citation', value, before, after: '', position }
  }
  const gap = /^\s+$/.test(textIn(nodes[from - 1])) ? 1 : 0
  const subject = nodes[from - gap - 1]
  const hasSubject = isKey(subject) && subject.after === ')'
  if (!hasSubject && keys.length === 0) return
  if (hasSubject) {
    subject.after = ''
    if (gap) mark(from - 1, '')
  }
  const hasLocator = keys.length === 0 || nodes.slice(from, keys[0]).some((node) => textIn(node).includes(';'))
  mark(from, hasSubject ? (hasLocator ? ', ' : '; ') : '(')
  mark(to, ')')
  for (const index of keys) {
    const key = nodes[index] as Citation
    if (key.form === 'subject') key.form = 'aside'
    key.before = /[;,]$/.test(textIn(nodes[index - 1])) ? ' ' : ''
    key.after = locator.test(textIn(nodes[index + 1])) ? ',' : ''
  }
  // Pandoc's authors write `pp. 3--9`.
  for (const index of [from, ...keys]) {
    const next = nodes[index + 1]
    if (next?.type === 'text') next.value = next.value.replace(/(?<=\d)--(?=\d)/g, '–')
  }
}

/** Gives each bracket a node of its own, which it adds to `brackets`. Only the source shows which are escaped. */
function cutAtBrackets(node: Text, brackets: Set<PhrasingContent>): Text[] {
  const { value, position } = node
  if (!/[[\]]/.test(value) || position?.start.offset === undefined) return [node]
  const { start: first, end } = position
  const typed = currentSource().slice(first.offset, end.offset)
  const inSource = [...typed.matchAll(/\\.|[[\]]|&(?:#0*9[13]|#x0*5[bd]|[lr](?:sqb|brack));/gis)]
  const marks = inSource.filter(([text]) => !/^\\[^[\]]/.test(text))
  const pieces: Text[] = []
  let [done, start] = [0, first]
  const cut = (upTo: number, point: Point): void => {
    if (upTo > done) pieces.push({ type: 'text', value: value.slice(done, upTo), position: { start, end: point } })
    ;[done, start] = [upTo, point]
  }
  for (const [count, { index }] of [...value.matchAll(/[[\]]/g)].entries()) {
    const mark = marks[count]
    if (mark?.[0].length !== 1) continue
    cut(index, after(start, typed.slice((start.offset as number) - (first.offset as number), mark.index)))
    cut(index + 1, after(start, mark[0]))
    brackets.add(pieces.at(-1) as Text)
  }
  cut(value.length, end)
  return pieces
}

function after({ line, column, offset = 0 }: Point, text: string): Point {
  const lines = text.split('\n')
  const last = (lines.at(-1) as string).length
  return { line: line + lines.length - 1, column: (lines.length > 1 ? 1 : column) + last, offset: offset + text.length }
}

function withTextsJoined(nodes: PhrasingContent[]): PhrasingContent[] {
  const joined: PhrasingContent[] = []
  for (const node of nodes) {
    const last = joined.at(-1)
    if (node.type === 'text' && last?.type === 'text' && last.position && node.position) {
      last.value += node.value
      last.position = { start: last.position.start, end: node.position.end }
    } else joined.push(node)
  }
  return joined
}
