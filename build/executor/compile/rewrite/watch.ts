import type { Program } from 'acorn'
import type { Scope } from '../analysis/scope.ts'
import { noteAwaits } from './awaits.ts'
import type { Context } from './context.ts'
import { noteThrows } from './throws.ts'
import { countTurns } from './turns.ts'

/** The edits by which a reader's run says where it is stuck, and where it threw. None shows a value. */
export function annotateForReaders(tree: Program, _scope: Scope, context: Context): void {
  noteAwaits(tree, context.edits)
  noteThrows(tree, context.edits)
  countTurns(tree, context)
}
