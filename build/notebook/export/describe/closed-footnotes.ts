import type { FootnoteDefinition, RootContent } from 'mdast'
import type { Joined } from '../../../join/joined.ts'
import { walk } from '../../../lesson/nodes.ts'

/** The footnotes that are cited only inside the `closed` nodes, and so would give away a hint or an answer. */
export function closedFootnotes({ lesson, footnotes }: Joined, closed: Set<RootContent>): FootnoteDefinition[] {
  if (footnotes.size === 0 || closed.size === 0) return []
  const unseen = new Set([...footnotes.values()].filter((note) => note !== undefined))
  const open: { children: RootContent[] }[] = [lesson.title, lesson.tree]
  const visit = (node: RootContent): boolean => {
    const note = footnotes.get(node)
    if (note && unseen.delete(note)) open.push(note)
    return node.type !== 'footnoteDefinition' && !closed.has(node)
  }
  for (const { children } of open) for (const child of children) walk(child, visit)
  return [...unseen]
}
