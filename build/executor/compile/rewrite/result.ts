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
  if (node.type === 'ParenthesizedExpression') return isSilent(node.expression, isKit)
  if (node.type === 'AwaitExpression') return isSilent(node.argument, isKit)
  if (node.type === 'SequenceExpression') return isSilent(node.expressions.at(-1) as AnyNode, isKit)
  if (node.type !== 'CallExpression') return node.type === 'AssignmentExpression' || node.type === 'UpdateExpression'
  const { callee } = node
  if (callee.type === 'Identifier') return recorders.has(callee.name) && isKit(callee.name)
  const owner = callee.type === 'MemberExpression' && !callee.computed ? callee.object : undefined
  return owner?.type === 'Identifier' && owner.name === 'console' && isKit('console')
}
