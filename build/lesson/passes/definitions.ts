import type { PhrasingContent, Root, RootContent } from 'mdast'
import { type DefinitionList, type Description, walkContainers } from '../nodes.ts'
import { lineOf, type Source } from '../places.ts'
import { joinLines, splitLines } from './phrase-lines.ts'

/** Gathers each `: meaning` and the terms above it into definition lists. */
export function gatherDefinitions(tree: Root, source: Source): void {
  walkContainers(tree, (parent) => {
    const hasMeaning = parent.children.some(({ type }) => type === 'defListDescription')
    if (hasMeaning && parent.type !== 'defList') parent.children = gather(parent.children, source)
  })
}

function gather(siblings: RootContent[], source: Source): RootContent[] {
  const gathered: RootContent[] = []
  for (const node of siblings) {
    const last = gathered.at(-1)
    if (node.type !== 'defListDescription') gathered.push(node)
    else if (last?.type === 'defList') {
      addEntry(last, takeTerm(last.children.at(-1) as Description, node, source), node)
    } else if (last?.type === 'paragraph' && !last.data?.directiveLabel) {
      gathered.pop()
      if (gathered.at(-1)?.type !== 'defList') gathered.push({ type: 'defList', children: [], position: last.position })
      addEntry(gathered.at(-1) as DefinitionList, splitLines(last.children), node)
    } else for (const child of withoutTerm(node)) gathered.push(child)
  }
  return gathered
}

function addEntry(list: DefinitionList, terms: PhrasingContent[][], description: Description): void {
  for (const children of terms) list.children.push({ type: 'defListTerm', children })
  list.children.push(description)
}

/** With no blank line between entries, Markdown reads a term as the last line of the meaning above. */
function takeTerm(above: Description, next: Description, source: Source): PhrasingContent[][] {
  const paragraph = above.children.at(-1)
  if (paragraph?.type !== 'paragraph' || !paragraph.position || !next.position) return []
  const lines = splitLines(paragraph.children)
  const index = lines.findLastIndex(([first]) => first?.type !== 'languageMark')
  const line = paragraph.position.end.line - (lines.length - 1 - index)
  const isIndented = /\s/.test(lineOf(source, line).charAt(next.position.start.column - 1))
  if (index < 1 || isIndented) return []
  paragraph.children = joinLines(lines.slice(0, index))
  return lines.slice(index)
}

/** Under a heading or a table, the colon is only text. */
function withoutTerm({ children }: Description): RootContent[] {
  const [first, ...rest] = children
  const colon: PhrasingContent = { type: 'text', value: ': ' }
  if (first?.type === 'paragraph') return [{ ...first, children: [colon, ...first.children] }, ...rest]
  return [{ type: 'paragraph', children: [colon] }, ...children]
}
