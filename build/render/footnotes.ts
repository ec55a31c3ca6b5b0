// remark-rehype puts every footnote at the foot of the page, where one that belongs to an answer would give it away.
import type { Element, ElementContent } from 'hast'
import type { FootnoteDefinition } from 'mdast'
import type { State } from 'mdast-util-to-hast'
import { normalizeUri } from 'micromark-util-sanitize-uri'
import { footnotesHeading, Ids } from '../join/ids.ts'
import { mostQuoted, placeholdersIn, reportTooMuchQuoted } from '../join/quotes.ts'
import { nodesOf } from '../lesson/nodes.ts'
import { addError, type Reporter } from '../lesson/reporter.ts'
import { maxDepth } from '../lesson/syntax/limits.ts'
import { escapeHtml } from '../shared/escape.ts'
import { interfaceHtml } from '../strings/variants.ts'
import { type Page, pageOf, say } from './page.ts'
import { element, raw, unlisted } from './tree.ts'

/** In characters of Markdown. Each `<details>` repeats the footnotes that it cites, so nesting could grow exponentially. */
const mostRepeated = 200_000

/** The page, or the inside of a `<details>`. */
interface Scope {
  outer?: Scope
  depth: number
  citations: Element[]
  /** The `<details>` elements directly inside, each with a way to add its own list of footnotes. */
  details: (NodeRange & { append(list: Element): void })[]
  /** The footnotes that stand here. */
  notes: Map<FootnoteDefinition, Note>
}

interface NodeRange {
  nodes: ElementContent[]
  /** The list that they are in, if they are not all of it. */
  siblings?: ElementContent[]
}

interface Note {
  id: string
  number: number
  content: ElementContent[]
  /** The ids of the citations that get a backlink. */
  citedAt: string[]
}

/**
 * Numbers the citations in `parts`, and adds each footnote at the end of the outermost `<details>` that cites it.
 * Returns the section for those that belong at the foot of the page.
 */
export function placeFootnotes(parts: ElementContent[][], state: State, reporter: Reporter): Element | undefined {
  const page = pageOf(state)
  // No heading's id has a colon, so these need not be claimed among the page's.
  const ids = new Ids()
  const hasRoom = repeatLimit(page, reporter)
  let count = 0

  function listOf(content: NodeRange[], outer?: Scope): Element | undefined {
    const scope: Scope = { outer, depth: (outer?.depth ?? 0) + 1, citations: [], details: [], notes: new Map() }
    const start = count + 1
    for (const { nodes, siblings } of content) collect(scope, nodes, siblings)
    // Citations inside footnotes are appended to this list while it is iterated.
    for (const citation of scope.citations) cite(citation, scope)
    for (const inner of scope.details) {
      const list = listOf([inner], scope)
      if (list) inner.append(element('div', { className: ['footnotes'] }, [list]))
    }
    const items = [...scope.notes.values()].map((note) => itemOf(note, page))
    return items.length > 0 ? element('ol', { start: start > 1 ? start : undefined }, items) : undefined
  }

  function cite(citation: Element, scope: Scope): void {
    const definition = citation.data?.footnote as FootnoteDefinition
    let home: Scope | undefined = scope
    while (home && !home.notes.has(definition)) home = home.outer
    const note = home?.notes.get(definition) ?? add(definition, scope)
    if (!note) return
    const id = ids.claim(note.id.replace('sw:fn', 'sw:fnref'))
    // A backlink into a `<details>` would show that the answer cites this footnote.
    if (!home || home === scope) note.citedAt.push(id)
    const properties = { href: `#${note.id}`, id, dataFootnoteRef: true, role: 'doc-noteref' }
    citation.children = [element('a', properties, [String(note.number)])]
  }

  function add(definition: FootnoteDefinition, scope: Scope): Note | undefined {
    if (!hasRoom(definition, scope.depth)) return undefined
    const id = ids.claim(`sw:fn-${normalizeUri(definition.identifier.toLowerCase())}`)
    const note: Note = { id, number: ++count, content: state.all(definition), citedAt: [] }
    scope.notes.set(definition, note)
    collect(scope, note.content)
    return note
  }

  const list = listOf(parts.map((nodes) => ({ nodes })))
  const heading = unlisted(element('h2', { id: footnotesHeading }, [say(page, 'footnotes')]))
  return list && element('section', { dataFootnotes: true, className: ['footnotes'] }, [heading, list])
}

/** Gives a function that says whether a footnote may be rendered once more, and reports the first that may not. */
function repeatLimit({ quotes }: Page, reporter: Reporter): (definition: FootnoteDefinition, depth: number) => boolean {
  const rendered = new Set<FootnoteDefinition>()
  let repeated = 0
  let quoted = [...quotes.values()].reduce((sum, { text }) => sum + text.length, 0)
  let isRefused = false

  function fits(definition: FootnoteDefinition, depth: number): boolean {
    const isRepeat = rendered.has(definition)
    rendered.add(definition)
    if (isRepeat) repeated += (definition.position?.end.offset ?? 1) - (definition.position?.start.offset ?? 0)
    if (repeated > mostRepeated || depth > maxDepth) {
      const message = `Footnotes that closed blocks cite are repeated for more than 200 kB here, or nested more than ${maxDepth} deep.`
      const remedy = 'Cite this one outside the closed blocks too, so that it stands once, at the foot of the page.'
      addError(reporter, 'limit', definition, message, remedy)
      return false
    }
    for (const placeholder of isRepeat ? nodesOf(definition).flatMap(placeholdersIn) : []) {
      quoted += quotes.get(placeholder)?.text.length ?? 0
      if (quoted <= mostQuoted) continue
      reportTooMuchQuoted(placeholder, reporter)
      return false
    }
    return true
  }

  return (definition, depth) => {
    isRefused ||= !fits(definition, depth)
    return !isRefused
  }
}

function itemOf({ id, number, content, citedAt }: Note, { lesson }: Page): Element {
  const backLinks = citedAt.flatMap((citation, again): ElementContent[] => {
    const [n, sign] = again > 0 ? [`${number}-${again + 1}`, `↩<sup>${again + 1}</sup>`] : [number, '↩']
    const link = (label: string): string =>
      `<a href="#${escapeHtml(citation)}" data-footnote-backref="" aria-label="${escapeHtml(label)}">${sign}</a>`
    return [{ type: 'text', value: ' ' }, raw(interfaceHtml(lesson.settings, 'footnoteBack', { n }, link), '')]
  })
  const item = element('li', { id }, content)
  const last = content.at(-1)
  // A backlink inside a translation would be hidden with it.
  const holder = last?.type === 'element' && last.tagName === 'p' && !last.data?.translation ? last : item
  holder.children = holder.children.concat(backLinks)
  return item
}

function collect(scope: Scope, nodes: ElementContent[], siblings = nodes): void {
  // An author's `<details>` is two pieces of raw HTML, with the Markdown between them.
  let depth = 0
  let between: ElementContent[] = []
  for (const node of nodes) {
    if (depth > 0) between.push(node)
    else if (node.type === 'element') collectIn(node, scope)
    if (node.type !== 'raw' || !node.data?.authored) continue
    for (const [, isEnd] of node.value.matchAll(/<(\/?)details[\s>]/gi)) {
      depth = Math.max(0, depth + (isEnd ? -1 : 1))
      if (depth > 0 || between.length === 0) continue
      const append = (list: Element): unknown => siblings.splice(siblings.indexOf(node), 0, list)
      scope.details.push({ siblings, nodes: between.slice(0, -1), append })
      between = []
    }
  }
  for (const node of between) if (node.type === 'element') collectIn(node, scope)
}

function collectIn(node: Element, scope: Scope): void {
  const { children } = node
  if (node.data?.footnote !== undefined) scope.citations.push(node)
  else if (node.tagName !== 'details') collect(scope, children)
  else {
    const isSummary = (child: ElementContent): boolean => child.type === 'element' && child.tagName === 'summary'
    collect(scope, children.filter(isSummary), children)
    const nodes = children.filter((child) => !isSummary(child))
    scope.details.push({ siblings: children, nodes, append: (list) => children.push(list) })
  }
}
