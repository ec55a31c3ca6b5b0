// Decides which results are shown where, for pages and notebooks. A reader's browser loads this too.
import type { CellResult, FigureOutput, Output, RecordedValue, Recording } from '../executor/recording.ts'

/** Where results may be shown: under a cell, or at a line `::figure[name]`. */
type Slot = { run?: number; showsOutput: boolean } | { name: string }

export interface DrawnFigure extends FigureOutput {
  /** The position in `Recording.cells` of the cell that drew it. */
  run: number
}

export interface SlotResults<Shown = Exclude<Output, FigureOutput> | DrawnFigure> {
  outputs: Shown[]
  values: RecordedValue[]
}

/** Nothing, for a cell that does not run or that the run did not reach. */
export function resultOf({ run }: { run?: number }, recording: Recording): CellResult | undefined {
  return run === undefined ? undefined : recording.cells[run]
}

/** What each slot shows, if anything. A `::figure` takes its figure from under its cell. */
export function shownIn<Key>(
  keys: Key[],
  recording: Recording,
  slotOf: (key: Key) => Slot,
): Map<Key, SlotResults | undefined> {
  const placed = new Set(keys.map(slotOf).flatMap((slot) => ('name' in slot ? slot.name : [])))
  const outputsByRun = recording.cells.map(({ outputs }, run) =>
    outputs.map((output) => (output.kind === 'figure' ? { ...output, run } : output)),
  )
  const figures = outputsByRun.flat().filter((output) => output.kind === 'figure')
  const waiting = new Map(figures.map((figure) => [figure.name, figure]))

  function show(slot: Slot): SlotResults | undefined {
    if ('name' in slot) {
      const figure = waiting.get(slot.name)
      waiting.delete(slot.name)
      return figure && { outputs: [figure], values: [] }
    }
    const result = resultOf(slot, recording)
    if (!result || !slot.showsOutput) return undefined
    const outputs = (outputsByRun[slot.run as number] ?? []).filter(
      (output) => output.kind !== 'figure' || !placed.has(output.name),
    )
    return { outputs, values: result.values }
  }
  return new Map(keys.map((key) => [key, show(slotOf(key))]))
}
