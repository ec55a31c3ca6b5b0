import type { AnyNode, Program } from 'acorn'
import type MagicString from 'magic-string'
import { RUNTIME } from '../runtime.ts'

/** Calls whose result is not shown. A new kit function belongs here only if it returns a value, as `record` does. */
const recorders = new Set(['record', 'figure', 'table', 'claim'])

/** Makes the cell show the value of its final expression. `isKit` tells whether a name still means the kit's. */
export function showResult(edits: MagicString, tree: Program, isKit: (name: string) => boolean): void {
  const last = tree.body.findLast(({ type }) => type !== 'EmptyStatement')
  if (last?.type !== 'ExpressionStatement' || isSilent(last.expression, isKit)) return
  edits.prependRight(last.expression.start, `;${RUNTIME}.show((`).appendLeft(last.expression.end, '))')
}

function isSilent(node: AnyNode, isKit: (name: string) => boolean): boolean {
  switch (node.type) {
    case 'AssignmentExpression':
    case 'UpdateExpression':
      return true
    case 'CallExpression':
      if (node.callee.type === 'MemberExpression' && node.callee.object.type === 'Identifier') {
        return node.callee.object.name === 'console' && !node.callee.computed && isKit('console')
      }
      return node.callee.type === 'Identifier' && recorders.has(node.callee.name) && isKit(node.callee.name)
    case 'ParenthesizedExpression':
      return isSilent(node.expression, isKit)
    case 'AwaitExpression':
      return isSilent(node.argument, isKit)
    case 'SequenceExpression':
      return node.expressions.slice(-1).every((last) => isSilent(last, isKit))
    default:
      return false
  }
}
