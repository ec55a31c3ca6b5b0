// remark-rehype puts every footnote at the foot of the page, where one that belongs to an answer would give it away.
import type { Element, ElementContent } from 'hast'
import type { FootnoteDefinition } from 'mdast'
import type { State } from 'mdast-util-to-hast'
import { normalizeUri } from 'micromark-util-sanitize-uri'
import { footnotesHeading, Ids } from '../join/ids.ts'
import { mostQuoted } from '../join/quotes.ts'
import { type Placeholder, walk } from '../lesson/nodes.ts'
import { addError, type Reading } from '../lesson/reading.ts'
import { maxDepth } from '../lesson/syntax/limits.ts'
import { fill } from '../strings/strings.ts'
import type { Page } from './page.ts'
import { element, unlisted } from './tree.ts'

/** In characters of Markdown. A footnote is repeated in each `<details>` that cites it, so nesting could grow a page exponentially. */
const mostRepeated = 200_000

/** The page, or the inside of a `details`. */
interface Scope {
  outer?: Scope
  depth: number
  citations: Element[]
  /** The `<details>` elements that are not inside another of them. */
  details: Details[]
  /** The footnotes that stand here. */
  notes: Map<FootnoteDefinition, Note>
}

interface Details {
  content: NodeRange
  append(list: Element): void
}

/** Some of the nodes in `siblings`. */
interface NodeRange {
  siblings: ElementContent[]
  nodes: ElementContent[]
}

interface Note {
  id: string
  number: number
  content: ElementContent[]
  /** The ids of the citations that get a backlink. */
  citedAt: string[]
}

/** Numbers the citations in `title` and `body`, and adds each footnote at the end of the outermost scope that cites it. */
export function placeFootnotes(
  title: ElementContent[],
  body: ElementContent[],
  state: State,
  page: Page,
  reading: Reading,
): void {
  const list = new Footnotes(state, page, reading).listOf([whole(title), whole(body)])
  if (!list) return
  const heading = unlisted(element('h2', { id: footnotesHeading }, [page.words.footnotes]))
  body.push(
    { type: 'text', value: '\n' },
    element('section', { dataFootnotes: true, className: ['footnotes'] }, [heading, list]),
  )
}

class Footnotes {
  readonly #state: State
  readonly #page: Page
  readonly #reading: Reading
  // No heading's id has a colon, so these need not be claimed among the page's.
  readonly #ids = new Ids()
  readonly #rendered = new Set<FootnoteDefinition>()
  #count = 0
  #repeated = 0
  #repeatedValues = 0
  #refused = false

  constructor(state: State, page: Page, reading: Reading) {
    this.#state = state
    this.#page = page
    this.#reading = reading
  }

  listOf(content: NodeRange[], outer?: Scope): Element | undefined {
    const scope: Scope = { outer, depth: (outer?.depth ?? 0) + 1, citations: [], details: [], notes: new Map() }
    const start = this.#count + 1
    for (const range of content) collect(range, scope)
    // Citations inside footnotes are appended to this list while it is iterated.
    for (const citation of scope.citations) this.#cite(citation, scope)
    for (const inner of scope.details) {
      const list = this.listOf([inner.content], scope)
      if (list) inner.append(element('div', { className: ['footnotes'] }, [list]))
    }
    const items = [...scope.notes.values()].map((note) => this.#item(note))
    return items.length > 0 ? element('ol', { start: start > 1 ? start : undefined }, items) : undefined
  }

  #cite(citation: Element, scope: Scope): void {
    const definition = citation.data?.footnote as FootnoteDefinition
    let home: Scope | undefined = scope
    while (home && !home.notes.has(definition)) home = home.outer
    const note = home?.notes.get(definition) ?? this.#add(definition, scope)
    if (!note) return
    const id = this.#ids.claim(note.id.replace('sw:fn', 'sw:fnref'))
    // A backlink into a `<details>` would show that the answer cites this footnote.
    if (!home || home === scope) note.citedAt.push(id)
    const properties = { href: `#${note.id}`, id, dataFootnoteRef: true, role: 'doc-noteref' }
    citation.children = [element('a', properties, [String(note.number)])]
  }

  #add(definition: FootnoteDefinition, scope: Scope): Note | undefined {
    if (!this.#hasRoom(definition, scope)) return undefined
    const id = this.#ids.claim(`sw:fn-${normalizeUri(definition.identifier.toLowerCase())}`)
    const note: Note = { id, number: ++this.#count, content: this.#state.all(definition), citedAt: [] }
    scope.notes.set(definition, note)
    collect(whole(note.content), scope)
    return note
  }

  #hasRoom(definition: FootnoteDefinition, { depth }: Scope): boolean {
    if (this.#rendered.has(definition)) this.#countRepeat(definition)
    this.#rendered.add(definition)
    if (this.#repeated <= mostRepeated && this.#repeatedValues <= mostQuoted && depth <= maxDepth) return true
    const message = `Footnotes that closed blocks cite are repeated for more than 200 kB here, or nested more than ${maxDepth} deep.`
    const remedy = 'Cite this one outside the closed blocks too, so that it stands once, at the foot of the page.'
    if (!this.#refused) addError(this.#reading, 'limit', definition, message, remedy)
    this.#refused = true
    return false
  }

  #countRepeat(definition: FootnoteDefinition): void {
    const { start, end } = definition.position ?? {}
    this.#repeated += (end?.offset ?? 1) - (start?.offset ?? 0)
    if (this.#refused) return
    walk(definition, (node) => {
      for (const part of 'parts' in node ? (node.parts ?? []) : [node])
        this.#repeatedValues += this.#page.quotes.get(part as Placeholder)?.text.length ?? 0
    })
  }

  #item({ id, number, content, citedAt }: Note): Element {
    const backLinks = citedAt.flatMap((citation, again): ElementContent[] => {
      const ariaLabel = fill(this.#page.words.footnoteBack, { n: again > 0 ? `${number}-${again + 1}` : number })
      const properties = { href: `#${citation}`, dataFootnoteBackref: '', ariaLabel }
      const link = element('a', properties, ['↩', again > 0 ? element('sup', {}, [`${again + 1}`]) : undefined])
      return [{ type: 'text', value: ' ' }, unlisted(link)]
    })
    const item = element('li', { id }, content)
    const last = content.at(-1)
    // A backlink inside a translation would be hidden with it.
    const holder = last?.type === 'element' && last.tagName === 'p' && !last.data?.translation ? last : item
    holder.children = holder.children.concat(backLinks)
    return item
  }
}

function whole(nodes: ElementContent[]): NodeRange {
  return { siblings: nodes, nodes }
}

function collect({ siblings, nodes }: NodeRange, scope: Scope): void {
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
      scope.details.push({ content: { siblings, nodes: between.slice(0, -1) }, append })
      between = []
    }
  }
  for (const node of between) if (node.type === 'element') collectIn(node, scope)
}

function collectIn(node: Element, scope: Scope): void {
  const { children } = node
  if (node.data?.footnote !== undefined) scope.citations.push(node)
  else if (node.tagName !== 'details') collect(whole(children), scope)
  else {
    const isSummary = (child: ElementContent): boolean => child.type === 'element' && child.tagName === 'summary'
    collect({ siblings: children, nodes: children.filter(isSummary) }, scope)
    const content = { siblings: children, nodes: children.filter((child) => !isSummary(child)) }
    scope.details.push({ content, append: (list) => children.push(list) })
  }
}
