import type { Program } from 'acorn'
import type { Scope } from '../analysis/scope.ts'
import { noteAwaits } from './awaits.ts'
import { explainClaims } from './claims.ts'
import type { Context } from './context.ts'
import { noteThrows } from './throws.ts'

/**
 * The edits that serve only messages to the author, and so only runners. In a reader's browser they would show the values
 * of hidden code and of checks. Inner edits come first.
 */
export function annotate(tree: Program, scope: Scope, context: Context): void {
  noteAwaits(tree, context.edits)
  noteThrows(tree, context.edits)
  explainClaims(tree, scope, context)
}
