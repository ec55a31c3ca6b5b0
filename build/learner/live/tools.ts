import type { Numbers } from './numbers.ts'

/** What showing a result takes. `figures` is there once a run has needed it. */
export interface Tools {
  numbers: Numbers
  figures?: typeof import('./guard.ts')
}
