import type { AnyNode, Program } from 'acorn'
import { ancestor } from 'acorn-walk'
import type MagicString from 'magic-string'
import { RUNTIME } from '../runtime.ts'

/** Passes what a cell throws or rejects with through `Runtime.throwing`, unless it plainly has a stack trace already. */
export function noteThrows(tree: Program, edits: MagicString): void {
  if (!/throw|reject/.test(edits.original)) return
  const quote = (node: AnyNode): string => edits.original.slice(node.start, node.end)

  function note(value: AnyNode | undefined, path: AnyNode[]): void {
    if (!value || value.type === 'SpreadElement') return
    const isError = value.type === 'NewExpression' && quote(value.callee).endsWith('Error')
    const isRethrown = path.some(
      (node) => node.type === 'CatchClause' && node.param && quote(node.param) === quote(value),
    )
    if (!isError && !isRethrown) edits.prependRight(value.start, ` ${RUNTIME}.throwing((`).appendLeft(value.end, '))')
  }

  ancestor(tree, {
    ThrowStatement: ({ argument }, _state, path) => note(argument, path as AnyNode[]),
    CallExpression({ callee, arguments: [reason] }, _state, path) {
      if (quote(callee) === 'Promise.reject') note(reason, path as AnyNode[])
    },
  })
}
