import type { Heading, Root, RootContent } from 'mdast'
import { strings } from '../../strings/strings.ts'
import type { SourceList } from '../citation.ts'
import type { Settings } from '../lesson.ts'
import { isClaimed, walkContainers } from '../nodes.ts'
import { typedText } from './title.ts'

const usualHeadings = /^(?:references|bibliography|sources|works cited|literature(?: cited)?)$/

/** Marks the place for the list of sources, which stays empty if the page cites none. */
export function placeSourceList(tree: Root, settings: Settings): void {
  let isPlaced = false
  walkContainers(tree, (parent) => {
    parent.children = parent.children.flatMap((node): RootContent[] => {
      if (node.type !== 'containerDirective' || node.name !== 'references' || isClaimed(node)) return [node]
      isPlaced = true
      return [...node.children, { type: 'sourceList', home: 'block', position: node.position }]
    })
  })
  if (isPlaced || !settings.bibliographies) return

  const shown = tree.children.filter(({ type }) => type !== 'definition' && type !== 'footnoteDefinition')
  const last = shown.findLast((node) => node.type === 'heading')
  const isNamed = ({ children }: Heading): boolean => {
    const text = typedText(children).toLowerCase()
    return usualHeadings.test(text) || text === strings(settings).references.toLowerCase()
  }
  // A section called "References" may be about something else, so it must be empty or the last.
  const empty = shown.findLast((node, at) => {
    const next = shown[at + 1]
    return node.type === 'heading' && isNamed(node) && next?.type === 'heading' && next.depth <= node.depth
  })
  // As in Pandoc, a heading that ends the lesson is the list's, whatever it says.
  const endsWithIt = last?.type === 'heading' && (last === shown.at(-1) || isNamed(last))
  const end = empty?.position?.end
  const list: SourceList = empty
    ? { type: 'sourceList', home: 'heading', position: end && { start: end, end } }
    : { type: 'sourceList', home: endsWithIt ? 'end' : undefined }
  tree.children.splice(empty ? tree.children.indexOf(empty) + 1 : tree.children.length, 0, list)
}
