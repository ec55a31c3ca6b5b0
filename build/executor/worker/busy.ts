import type { CellFrame } from '../program.ts'

/** Where a run is, which the worker sends many times a second once it is taking a while. */
export interface Busy {
  type: 'busy'
  kind: 'loop' | 'await'
  /** The loop or the `await`, and then its callers. */
  frames: CellFrame[]
}
