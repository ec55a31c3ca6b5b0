import type MagicString from 'magic-string'
import type { Bindings } from '../analysis/bindings.ts'

/** What each rewrite of one cell is given. */
export interface Context {
  edits: MagicString
  cell: number
  bindings: Bindings
  isOnlyAType(name: string): boolean
  isConstant(specifier: string): boolean
}
