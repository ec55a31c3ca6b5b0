import type { Marks } from '../../../../shared/number-marks.ts'
import { make } from '../../../../theme/client/dom.ts'
import { say } from '../../words.ts'
import type { Schedule } from '../backlog.ts'
import type { Numbers } from '../numbers.ts'

/** One output on the page, which is changed in place. It starts from the published element, if there is one. */
export interface View<Shown> {
  readonly element: HTMLElement
  show(output: Shown): Fit
  /** Goes back to what was published. */
  restore(): void
}

export interface Fit {
  /** Some of it is too long to show. */
  isCut?: boolean
  /** It differs from the published output in a way that leaves no element to mark, such as a row less. */
  isUnmarked?: boolean
}

export interface ViewHost {
  numbers: Numbers
  schedule: Schedule
  /** Of the language that its outputs stand in. */
  marks(): Marks | undefined
  /** An attempt at an exercise has nothing published to differ from. */
  compares: boolean
}

/** More would make the page slow. A cell may always show as much as it was published with. */
export const limits = { outputs: 60, lines: 2000, characters: 100_000, columns: 200, tableCells: 5000, values: 300 }

export const staleNote = (): HTMLElement => make('p', 'aside', say('liveStale'))

/** Splits a list into slices of `size`. */
export function slices<Item>(list: Item[], size: number): Item[][] {
  return Array.from({ length: Math.ceil(list.length / size) }, (_, at) => list.slice(at * size, (at + 1) * size))
}
