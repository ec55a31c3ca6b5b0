import type { AnyNode, Program } from 'acorn'
import { findNodeAt, fullAncestor } from 'acorn-walk'
import { isLoop } from '../analysis/loops.ts'
import { RUNTIME } from '../runtime.ts'
import type { Context } from './context.ts'
import { marked } from './marks.ts'

/** V8 optimises a loop less once a call in it has run, so a tight loop makes its first only after this many turns. */
const tightStride = 2 ** 22

/**
 * Gives each loop a countdown to its next call of `Runtime.turned`, since a browser cannot interrupt a worker to look at
 * it. Both edits are prefixes, which suit a body without braces and leave its end to the other edits.
 */
export function countTurns(tree: Program, { edits, cell }: Context): void {
  const strides: string[] = []
  fullAncestor(tree, (node, _state, ancestors) => {
    const [loop, path] = [node as AnyNode, ancestors as AnyNode[]]
    if (!isLoop(loop)) return
    const id = `${cell}_${loop.start}`
    const [left, once, adapted] = [`${RUNTIME}_left`, `${RUNTIME}_once`, `${RUNTIME}_stride${id}`]
    const linesAbove = edits.original.slice(loop.start, loop.body.start).split('\n').length - 1
    const call = `${RUNTIME}.turned("${id}",${path.length},${linesAbove})`
    const [stride, refill] = isTight(loop) ? [tightStride, `(${call},${tightStride})`] : [adapted, `${adapted}=${call}`]
    if (stride === adapted) strides.push(`${adapted}=1`)
    const labelled =
      path[path.findLastIndex((outer) => outer !== loop && outer.type !== 'LabeledStatement') + 1] ?? loop
    // An outer loop of one turn declares the countdown: unlike a block it needs no end, and a local stays in a register.
    edits.prependRight(labelled.start, marked(`for(let ${left}=${stride},${once}=1;${once};${once}=0)`))
    edits.appendLeft(loop.body.start, marked(`if(--${left}<=0&&(${left}=${refill})<0);else`))
  })
  if (strides.length > 0) edits.prepend(`var ${strides};`)
}

/** Whether its turns are sure to be quick: they do nothing but arithmetic, and read and write values. */
function isTight(loop: AnyNode): boolean {
  const mayTakeLong = (type: string, inner: unknown): boolean => {
    const node = inner as AnyNode
    if (node.type !== 'CallExpression')
      return (isLoop(node) && node !== loop) || /^(?:New|Spread|Rest|Await|Yield|Tagged|Import)/.test(type)
    const owner = node.callee.type === 'MemberExpression' ? node.callee.object : undefined
    return owner?.type !== 'Identifier' || owner.name !== 'Math'
  }
  return !('await' in loop && loop.await) && !findNodeAt(loop, undefined, undefined, mayTakeLong)
}
