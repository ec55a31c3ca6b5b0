import type { AnyNode, Program } from 'acorn'
import { fullAncestor } from 'acorn-walk'
import { isLoop } from '../analysis/loops.ts'
import type { Scope } from '../analysis/scope.ts'
import { RUNTIME } from '../runtime.ts'
import { noteAwaits } from './awaits.ts'
import type { Context } from './context.ts'
import { marked } from './marks.ts'
import { noteThrows } from './throws.ts'

/** The edits by which a reader's run says where it is stuck, and where it threw. None shows a value. */
export function annotateForReaders(tree: Program, _scope: Scope, context: Context): void {
  noteAwaits(tree, context.edits)
  noteThrows(tree, context.edits)
  countTurns(tree, context)
}

/** Gives each loop a countdown to its next call of `Runtime.turned`. A browser cannot interrupt a worker to look at it. */
function countTurns(tree: Program, { edits, cell }: Context): void {
  const countdowns: string[] = []
  fullAncestor(tree, (node, _state, ancestors) => {
    const loop = node as AnyNode
    if (!isLoop(loop)) return
    const countdown = `${RUNTIME}_turns${cell}_${loop.start}`
    countdowns.push(`${countdown}=1`)
    const call = `${RUNTIME}.turned("${cell} ${loop.start}",${ancestors.length})`
    // As a prefix, it suits a body without braces and leaves the body's end to the other edits.
    edits.appendLeft(loop.body.start, marked(`if(--${countdown}<=0&&(${countdown}=${call})<0);else`))
  })
  if (countdowns.length > 0) edits.prepend(`var ${countdowns};`)
}
