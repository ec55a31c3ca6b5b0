import type { FootnoteDefinition, RootContent } from 'mdast'
import { walk } from '../../../lesson/nodes.ts'
import type { Page } from '../../../render/page.ts'

/** The footnotes that are cited only inside the `closed` nodes, and so would give away a hint or an answer. */
export function closedFootnotes({ lesson, survey }: Page, closed: Set<RootContent>): FootnoteDefinition[] {
  const notes = [...survey.used].filter((node) => node.type === 'footnoteDefinition')
  if (notes.length === 0 || closed.size === 0) return []
  const unseen = new Map(notes.map((note) => [note.identifier, note]))
  const open: { children: RootContent[] }[] = [lesson.title, lesson.tree]
  const visit = (node: RootContent): boolean => {
    const note = node.type === 'footnoteReference' && unseen.get(node.identifier)
    if (note && unseen.delete(note.identifier)) open.push(note)
    return node.type !== 'footnoteDefinition' && !closed.has(node)
  }
  for (const { children } of open) for (const child of children) walk(child, visit)
  return [...unseen.values()]
}
