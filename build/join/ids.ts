import { slug } from 'github-slugger'
import type { Heading, RootContent } from 'mdast'
import { typedText } from '../lesson/passes/title.ts'
import { addWarning, type Reporter } from '../lesson/reporter.ts'
import type { Visible } from './cells.ts'
import type { Joined } from './joined.ts'

export const footnotesHeading = 'footnote-label'

/** Hands out the ids of one page, each once. */
export class Ids {
  /** With the number last tried after each. */
  readonly #taken: Map<string, number>

  constructor(taken: string[] = []) {
    this.#taken = new Map(taken.map((id) => [id, 0]))
  }

  has(id: string): boolean {
    return this.#taken.has(id)
  }

  /** `wanted` if it is free, else with the first free number after it, as GitHub does. */
  claim(wanted: string): string {
    const base = wanted.normalize()
    let id = base
    while (this.#taken.has(id)) {
      const count = (this.#taken.get(base) ?? 0) + 1
      this.#taken.set(base, count)
      id = `${base}-${count}`
    }
    this.#taken.set(id, 0)
    return id
  }

  all(): string[] {
    return [...this.#taken.keys()]
  }
}

/** Claims the ids of raw HTML, headings and cells. Each cell gets its own, and those of headings are returned. */
export function claimIds({ nodes, cells }: Visible, title: Heading, ids: Ids, reporter: Reporter): Joined['ids'] {
  const claimTyped = (id: string, node: RootContent): string => {
    const remedy = 'Give each element its own id, so that links reach the right one.'
    if (ids.has(id)) addWarning(reporter, 'duplicate-id', node, `The id \`${id}\` is used twice.`, remedy)
    return ids.claim(id)
  }
  const headings = nodes.filter((node) => node.type === 'heading')
  const headingIds: Joined['ids'] = new Map()

  // Ids that the author chose come first, so that they are kept as typed.
  for (const node of nodes) if (node.type === 'rawHtml') for (const id of node.ids) claimTyped(id, node)
  if (nodes.some(({ type }) => type === 'footnoteReference')) ids.claim(footnotesHeading)
  for (const heading of headings) {
    const typed = heading.data?.anchor ?? heading.data?.hProperties?.id
    if (typed) headingIds.set(heading, claimTyped(String(typed), heading))
  }
  for (const cell of cells) if (cell.options.label) cell.id = ids.claim(cell.options.label)

  for (const heading of headings) {
    // A title from the front matter has no position, and needs no anchor.
    if (headingIds.has(heading) || (heading === title && !heading.position)) continue
    headingIds.set(heading, ids.claim(slug(typedText(heading.children)) || 'section'))
  }
  // Those of solutions are counted apart, so that no link to another breaks when they are released.
  const counts = { cell: 0, 'solution-cell': 0 }
  for (const cell of cells) {
    const series = cell.solution || cell.exercise?.role === 'solution' ? 'solution-cell' : 'cell'
    counts[series]++
    cell.id ??= ids.claim(`${series}-${counts[series]}`)
  }
  return headingIds
}
