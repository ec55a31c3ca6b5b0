import type { Node } from 'mdast'
import { refuseInputLine } from '../lint/blocks.ts'
import type { InputPlace } from '../nodes.ts'
import { sourceOf } from '../places.ts'
import type { Reporter } from '../reporter.ts'

export const isInputLine = ({ name }: { name: string }): boolean => name.toLowerCase() === 'input'

/** Reads a line `::input[key]` that no plugin has claimed, from its source, where `_a_` is not emphasis. */
export function inputPlaceOf({ position }: Node, reporter: Reporter): InputPlace[] {
  const key = /^::\w+\s*\[([^\]]*)\]\s*$/.exec(sourceOf(reporter, { position }))?.[1]?.trim()
  // Formatters escape underscores.
  if (key) return [{ type: 'inputPlace', key: key.replaceAll('\\_', '_').normalize(), position }]
  refuseInputLine({ position }, reporter)
  return []
}
