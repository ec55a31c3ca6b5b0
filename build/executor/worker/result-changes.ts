// From one step of a drag to the next most results stay the same, and the page's thread should not have to copy them.
import type { CellResult } from '../recording.ts'
import type { ResultChange } from './messages.ts'

const { stringify } = JSON

/** By cell. */
const sent: string[][] = []

/** How a result differs from the last one that was passed for this cell, if it does. */
export function changeOf(cell: number, { outputs, ...rest }: CellResult): ResultChange | undefined {
  const before = sent[cell] ?? []
  const now = [rest, ...outputs].map((piece) => stringify(piece))
  sent[cell] = now
  const change = now.map((piece, at) => (piece === before[at] ? null : piece))
  return now.length !== before.length || change.some(Boolean) ? change : undefined
}
