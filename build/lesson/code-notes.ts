import type { RootContent } from 'mdast'
import { showsCode } from './cell-options.ts'
import type { Cell } from './lesson.ts'

/** A comment at the end of a line that holds only `<1>`, in the comment syntax of any common language. */
export const noteMarker = /(?:\/\/|#|--|%|;|\/\*|<!--)[ \t]*<(\d{1,3})>[ \t]*(?:\*\/[ \t]*|-->[ \t]*)?$/

/** The numbers of the markers that a fence or a cell shows. */
export function noteNumbers(node: RootContent | undefined, cells: Cell[]): number[] {
  const cell = node?.type === 'cell' ? cells[node.index] : undefined
  const code = node?.type === 'code' ? node.value : cell && showsCode(cell) ? cell.code : ''
  if (!/<\d/.test(code)) return []
  return code.split('\n').flatMap((line) => noteMarker.exec(line)?.slice(1).map(Number) ?? [])
}
