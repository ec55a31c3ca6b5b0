import type { Position } from './nodes.ts'
import { positionAt } from './places.ts'

export const entry = /^([ \t]*["']?)([\w-]+)["']?[ \t]*[:=][ \t]*/

export interface Entry {
  name: Position
  value: Position
  typed: string
}

/** The least indented line that sets each name. */
export function findEntries(text: string, firstLine: number): Map<string, Entry> {
  const entries = new Map<string, Entry>()
  for (const [index, line] of text.split('\n').entries()) {
    const [head, indent = '', name = ''] = entry.exec(line) ?? []
    if (!head || (entries.get(name)?.name.start.column ?? Number.POSITIVE_INFINITY) <= indent.length + 1) continue
    const typed = line.slice(head.length).trimEnd()
    const at = firstLine + index
    const value = positionAt(at, head.length + 1, typed.length)
    entries.set(name, { name: positionAt(at, indent.length + 1, name.length), value, typed })
  }
  return entries
}
