import { align, pairUp } from './align.ts'
import type { OutputChange } from './change.ts'
import { compareTables } from './compare-tables.ts'
import { diffLines } from './diff-lines.ts'
import type { SnapshotOutput } from './snapshot.ts'

export function compareOutputs(before: SnapshotOutput[], after: SnapshotOutput[]): OutputChange[] {
  // A new label or name alone changes no result.
  const stretches = align(before, after, (output) => JSON.stringify({ ...output, cell: undefined, name: undefined }))
  return stretches.flatMap(({ removed, added }) => pairedChanges(removed, added))
}

/** Most outputs have no ids, so each added one is paired with the next removed one of its kind, by name if possible. */
function pairedChanges(removed: SnapshotOutput[], added: SnapshotOutput[]): OutputChange[] {
  const partners = pairUp(removed, added, [
    (output) => `${output.kind} ${(output.kind === 'table' && output.name) || nameOf(output) || ''}`,
    (output) => `${output.kind} ${nameOf(output) ?? ''}`,
    ({ kind }) => kind,
  ])
  const paired = new Set(partners.values())
  const gone = removed.filter((old) => !paired.has(old))
  return [...gone.map((old) => changeOf(old)), ...added.map((now) => changeOf(partners.get(now), now))]
}

function nameOf(output: SnapshotOutput): string | undefined {
  return (output.kind === 'table' && (output.caption || output.name)) || output.cell
}

function changeOf(before?: SnapshotOutput, after?: SnapshotOutput): OutputChange {
  const output = (after ?? before) as SnapshotOutput
  const status = before && after ? 'changed' : after ? 'added' : 'removed'
  const change = { kind: output.kind, name: nameOf(output), status } as const
  if (output.kind !== 'table') return { ...change, lines: diffLines(linesOf(before), linesOf(after), String) }

  const { lines, narrowed } = compareTables(gridOf(before), gridOf(after))
  const [old = '', now = ''] = [before, after].map((side) => (side?.kind === 'table' ? side.caption : undefined))
  const captions = status === 'changed' && old !== now ? diffLines([old], [now], String) : []
  return { ...change, lines: [...captions, ...lines], ...(narrowed && { narrowed: [...captions, ...narrowed] }) }
}

function linesOf(output?: SnapshotOutput): string[] {
  return output && output.kind !== 'table' ? output.text.replace(/\n$/, '').split('\n') : []
}

function gridOf(output?: SnapshotOutput): string[][] {
  return output?.kind === 'table' ? [output.columns, ...output.rows] : []
}
