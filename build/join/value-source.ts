import type { Placeholder } from '../lesson/nodes.ts'
import type { Reporter } from '../lesson/reporter.ts'
import type { Values } from './fill.ts'
import type { Joined, JoinedCell, Quote } from './joined.ts'
import { unknownKeyReporter } from './unknown-keys.ts'

/** A lesson's values, as one page sees them. */
export interface ValueSource {
  values: Values
  /** What a quote of a recorded key has beside its text. */
  traitsOf(key: string): Pick<Quote, 'href' | 'within' | 'isVolatile'>
  /** Says why a placeholder has no value. */
  reportUnknown(placeholder: Placeholder): void
}

/** By key, the cell that recorded it. */
export function recordingCells(cells: JoinedCell[]): Map<string, JoinedCell> {
  return new Map(cells.flatMap((cell) => (cell.result?.values ?? []).map(({ key }) => [key, cell])))
}

export function ownSource(
  given: Pick<Joined, 'lesson' | 'cells' | 'values' | 'inputs'>,
  reporter: Reporter,
): ValueSource {
  const { lesson, cells, values, inputs } = given
  const cellOf = recordingCells(cells)
  return {
    values,
    traitsOf(key) {
      const id = (inputs.get(key) ?? cellOf.get(key))?.id
      return { href: id && `#${id}` }
    },
    reportUnknown: unknownKeyReporter(lesson, values, reporter),
  }
}
