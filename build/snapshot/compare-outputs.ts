import { align } from './align.ts'
import type { DiffLine, OutputChange } from './change.ts'
import type { SnapshotOutput } from './snapshot.ts'

const contextLines = 2
const widestPadding = 30

export function compareOutputs(before: SnapshotOutput[], after: SnapshotOutput[]): OutputChange[] {
  // A new label alone changes no result.
  const contents = (outputs: SnapshotOutput[]): string[] => outputs.map(({ cell: _, ...rest }) => JSON.stringify(rest))
  return align(contents(before), contents(after)).flatMap(({ removed, added }) => {
    const pick = (outputs: SnapshotOutput[], indexes: number[]): SnapshotOutput[] =>
      indexes.flatMap((index) => outputs[index] ?? [])
    return pairUp(pick(before, removed), pick(after, added)).map(([old, now]) => changeOf(old, now))
  })
}

/** Outputs have no ids, so each takes the next partner of its kind, one of the same name first. */
function pairUp(removed: SnapshotOutput[], added: SnapshotOutput[]): [SnapshotOutput?, SnapshotOutput?][] {
  const partners = new Map<SnapshotOutput, SnapshotOutput>()
  const left = new Set(removed)
  const likenesses = [
    (output: SnapshotOutput): string => `${output.kind} ${nameOf(output) ?? ''}`,
    (output: SnapshotOutput): string => output.kind,
  ]
  for (const likeness of likenesses) {
    const waiting = new Map<string, SnapshotOutput[]>([...left].map((output) => [likeness(output), []]))
    for (const output of [...left].reverse()) waiting.get(likeness(output))?.push(output)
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
  const widths: number[] = []
  const tables = [before, after].filter((side) => side?.kind === 'table')
  for (const row of tables.flatMap(({ columns, rows }) => [columns, ...rows])) {
    for (const [at, cell] of row.entries()) widths[at] = Math.max(widths[at] ?? 0, Math.min(cell.length, widestPadding))
  }
  const captions = new Set(tables.map(({ caption }) => caption))
  const linesOf = (side?: SnapshotOutput): string[] => {
    if (side?.kind !== 'table') return side?.text.replace(/\n$/, '').split('\n') ?? []
    const rows = [side.columns, ...side.rows].map((row) => row.map((cell, at) => cell.padEnd(widths[at] ?? 0)))
    return [...(captions.size > 1 ? [side.caption ?? ''] : []), ...rows.map((row) => row.join(' | ').trimEnd())]
  }
  return {
    kind: output.kind,
    name: nameOf(output),
    status: before && after ? 'changed' : after ? 'added' : 'removed',
    lines: diffLines(linesOf(before), linesOf(after), output.kind === 'table'),
  }
}

function diffLines(before: string[], after: string[], keepsHeader: boolean): DiffLine[] {
  const stretches = align(before, after)
  return stretches.flatMap(({ removed, added, same }, at) => {
    const marked = (mark: DiffLine['mark'], indexes: number[], lines = after): DiffLine[] =>
      indexes.map((index) => ({ mark, text: lines[index] ?? '' }))
    const head = removed.length + added.length > 0 ? contextLines : Number(keepsHeader)
    const tail = at < stretches.length - 1 ? contextLines : 0
    const skipped = same.length - head - tail
    const gap: DiffLine = { mark: '…', text: `${skipped} unchanged lines` }
    const context =
      skipped > 1
        ? [...marked(' ', same.slice(0, head)), gap, ...marked(' ', same.slice(same.length - tail))]
        : marked(' ', same)
    return [...marked('-', removed, before), ...marked('+', added), ...context]
  })
}
