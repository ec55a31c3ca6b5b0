import type { AnyNode, Program } from 'acorn'
import { base, simple } from 'acorn-walk'
import type MagicString from 'magic-string'
import { RUNTIME } from '../runtime.ts'

const outsideFunctions = { ...base, Function() {} }

/** Has each `await` in a cell's own statements set `Runtime.fromLastAwait`. */
export function noteAwaits(tree: Program, edits: MagicString): void {
  if (!edits.original.includes('await')) return
  const note = ({ start, end }: AnyNode): unknown =>
    edits.appendLeft(start, `(${RUNTIME}.fromLastAwait = (call) => call(), `).appendLeft(end, ')')
  simple(tree, { AwaitExpression: ({ argument }) => note(argument) }, outsideFunctions)
}
