// Undoes what `export` changed, in cells that may since have been edited.
import { diffArrays } from 'diff'
import type { Swap } from '../description.ts'
import { textOf } from '../export/ipynb/parts.ts'
import type { Span } from '../offsets.ts'
import { listIn, objectIn } from './json.ts'
import type { NotebookCell } from './read-notebook.ts'

/** A cell's text as it is now, with the swaps that still stand in it. */
export type Restored = (string | Swap)[]

export interface RestoredCell extends NotebookCell {
  parts: Restored
}

// A number is one token with its sign and decimals, so that `40` does not survive in `40.5`.
const token = /[-+]?\d+(?:[.,]\d+)*|[\p{L}\p{M}_]+|./gsu
/** The diff takes time in proportion to the text's length times this. */
const mostChanges = 1000

export function restoreCells(cells: NotebookCell[]): RestoredCell[] {
  const restored = cells.map((cell) => ({ ...cell, parts: findSwaps(partsOf(cell), cell.source) }))
  const counts = new Map<number, number>()
  for (const part of restored.flatMap(({ parts }) => parts)) {
    if (typeof part !== 'string' && part.group) counts.set(part.group[0], (counts.get(part.group[0]) ?? 0) + 1)
  }
  const isBroken = ({ group }: Swap): boolean => group !== undefined && counts.get(group[0]) !== group[1]
  for (const cell of restored)
    cell.parts = cell.parts.map((part) => (typeof part !== 'string' && isBroken(part) ? part.shown : part))
  return restored
}

function partsOf({ type, metadata }: NotebookCell): Restored {
  const { kind, parts } = objectIn(metadata.showwork)
  if ((type === 'code') !== (kind === 'code' || kind === 'figure')) return []
  const isSwap = (part: unknown): part is Swap =>
    typeof objectIn(part).typed === 'string' && typeof objectIn(part).shown === 'string'
  return listIn(parts).filter((part) => typeof part === 'string' || isSwap(part))
}

export function findSwaps(parts: Restored, now: string): Restored {
  const before = textOf(parts, 'shown')
  if (before === now) return parts
  if (parts.length === 0) return [now]
  const moved = alignment(before, now)
  const restored: Restored = []
  let [at, done] = [0, 0]
  for (const part of parts) {
    const span = typeof part === 'string' ? undefined : survivor(part.shown, at, moved)
    at += typeof part === 'string' ? part.length : part.shown.length
    if (!span || span.from < done) continue
    restored.push(now.slice(done, span.from), part)
    done = span.to
  }
  return [...restored, now.slice(done)]
}

/** Where `shown`, which stood at `at`, is now. Only the white space at its ends may have changed. */
function survivor(shown: string, at: number, moved: Int32Array): Span | undefined {
  const to = (offset: number): number => moved[offset] ?? -1
  if (shown === '') {
    const place = to(at - 1) >= 0 ? to(at - 1) + 1 : at === 0 ? 0 : to(at)
    return place < 0 ? undefined : { from: place, to: place }
  }
  const core = at + Math.max(0, shown.search(/\S/))
  let [first, last] = [core, core]
  if (to(core) < 0) return undefined
  while (first > at && to(first) > 0 && to(first - 1) === to(first) - 1) first--
  while (last + 1 < at + shown.length && to(last + 1) === to(last) + 1) last++
  return last + 1 < at + shown.trimEnd().length ? undefined : { from: to(first), to: to(last) + 1 }
}

/** For each offset of `before`, the offset in `now` of the same character, or -1. */
function alignment(before: string, now: string): Int32Array {
  const moved = new Int32Array(before.length).fill(-1)
  const compare = (pattern: RegExp): ReturnType<typeof diffArrays<string>> | undefined =>
    diffArrays<string>(before.match(pattern) ?? [], now.match(pattern) ?? [], { maxEditLength: mostChanges })
  let [from, to] = [0, 0]
  for (const { value, added, removed } of compare(token) ?? compare(/[^\n]+|\n/g) ?? []) {
    const { length } = value.join('')
    if (!added && !removed) for (let index = 0; index < length; index++) moved[from + index] = to + index
    if (!added) from += length
    if (!removed) to += length
  }
  return moved
}
