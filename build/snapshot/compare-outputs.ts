import { align } from './align.ts'
import type { OutputChange } from './change.ts'
import { compareTables } from './compare-tables.ts'
import { diffLines } from './diff-lines.ts'
import { groupBy } from './group-by.ts'
import type { SnapshotOutput } from './snapshot.ts'

export function compareOutputs(before: SnapshotOutput[], after: SnapshotOutput[]): OutputChange[] {
  // A new label alone changes no result.
  const stretches = align(before, after, ({ cell: _, ...content }) => JSON.stringify(content))
  return stretches.flatMap(({ removed, added }) => pairUp(removed, added).map(([old, now]) => changeOf(old, now)))
}

/** Outputs have no ids, so each added one is paired with the next removed one of its kind, by name if possible. */
function pairUp(removed: SnapshotOutput[], added: SnapshotOutput[]): [SnapshotOutput?, SnapshotOutput?][] {
  const partners = new Map<SnapshotOutput, SnapshotOutput>()
  const left = new Set(removed)
  const likenesses = [
    (output: SnapshotOutput): string => `${output.kind} ${nameOf(output) ?? ''}`,
    (output: SnapshotOutput): string => output.kind,
  ]
  for (const likeness of likenesses) {
    const waiting = groupBy([...left].reverse(), likeness)
    for (const output of added) {
      const partner = partners.get(output) ?? waiting.get(likeness(output))?.pop()
      if (!partner) continue
      partners.set(output, partner)
      left.delete(partner)
    }
  }
  return [
    ...[...left].map((output): [SnapshotOutput] => [output]),
    ...added.map((output): [SnapshotOutput?, SnapshotOutput?] => [partners.get(output), output]),
  ]
}

function nameOf(output: SnapshotOutput): string | undefined {
  return (output.kind === 'table' && output.caption) || output.cell
}

function changeOf(before?: SnapshotOutput, after?: SnapshotOutput): OutputChange {
  const output = (after ?? before) as SnapshotOutput
  const status = before && after ? 'changed' : after ? 'added' : 'removed'
  const change = { kind: output.kind, name: nameOf(output), status } as const
  if (output.kind !== 'table') return { ...change, lines: diffLines(linesOf(before), linesOf(after), String) }

  const { lines, narrowed } = compareTables(gridOf(before), gridOf(after))
  const [old, now] = [before, after].map((side) => (side?.kind === 'table' ? [side.caption ?? ''] : []))
  const captions = old?.[0] !== now?.[0] && status === 'changed' ? diffLines(old ?? [], now ?? [], String) : []
  return { ...change, lines: [...captions, ...lines], ...(narrowed && { narrowed: [...captions, ...narrowed] }) }
}

function linesOf(output?: SnapshotOutput): string[] {
  return output && output.kind !== 'table' ? output.text.replace(/\n$/, '').split('\n') : []
}

function gridOf(output?: SnapshotOutput): string[][] {
  return output?.kind === 'table' ? [output.columns, ...output.rows] : []
}
