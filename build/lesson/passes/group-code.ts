import type { List, Parent, RootContent } from 'mdast'
import { noteNumbers } from '../code-notes.ts'
import type { Cell } from '../lesson.ts'
import { isContainer } from '../nodes.ts'
import { addWarning, type Reporter } from '../reporter.ts'

/** Puts `wrong` and `right` fences into comparisons, and ties a numbered list to the `// <1>` markers above it. */
export function groupCode(parent: Parent, cells: Cell[], reporter: Reporter): void {
  const grouped: RootContent[] = []
  for (const node of parent.children) {
    if (isContainer(node)) groupCode(node, cells, reporter)
    append(grouped, node, cells, reporter)
  }
  parent.children = grouped
}

/** Adds `node` to `siblings`, or to the last of them if the two belong together. */
function append(siblings: RootContent[], node: RootContent, cells: Cell[], reporter: Reporter): void {
  const last = siblings.at(-1)
  const above = last?.type === 'comparison' ? last.children.at(-1) : last
  if (node.type === 'code' && node.data?.verdict) {
    const [first, second] = last?.type === 'comparison' ? last.children.filter((child) => child.type === 'code') : []
    if (last?.type === 'comparison' && !second && first?.data?.verdict !== node.data.verdict) last.children.push(node)
    else siblings.push({ type: 'comparison', children: [node], position: node.position })
  } else if (node.type === 'list' && node.ordered && noteNumbers(above, cells).length > 0) {
    node.data = { ...node.data, codeNotes: true }
    if (above?.type === 'code') above.data = { ...above.data, annotated: true }
    const into = last?.type === 'cell' || last?.type === 'comparison' ? last.children : siblings
    into.push(node)
    warnOfMissingNote(node, noteNumbers(above, cells), reporter)
  } else siblings.push(node)
}

function warnOfMissingNote(list: List, markers: number[], reporter: Reporter): void {
  const start = list.start ?? 1
  const missing = markers.find((number) => number < start || number >= start + list.children.length)
  if (missing === undefined) return
  const message = `The code above has the marker \`<${missing}>\`, but this list has no note ${missing}.`
  addWarning(reporter, 'code-note', list, message, 'Add the note, or renumber the marker.')
}
