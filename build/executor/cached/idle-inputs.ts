import type { AnyNode } from 'acorn'
import type { Bindings } from '../compile/analysis/bindings.ts'
import type { ParsedCell } from '../compile/compile.ts'
import { withoutParentheses } from './redeclarable.ts'

/**
 * The keys of the inputs above a cached cell that cannot affect it. Each is asked for as `const name = input('key', …)`,
 * and no code mentions that name until the cell has ended.
 */
export function idleInputs(cells: ParsedCell[], cached: number, bindings: Bindings): string[] {
  const references = cells.slice(0, cached + 1).flatMap(({ scope }) => scope.references)
  const mentioned = new Set(references.map(({ node }) => node.name))
  const isKits =
    (bindings.get('input')?.definitions[0].cell ?? Infinity) > cached &&
    !references.some(({ node, writes }) => writes && node.name === 'input')
  if (!isKits || mentioned.has('eval')) return []
  return cells
    .slice(0, cached)
    .flatMap(({ scope }) => scope.declarations)
    .flatMap(({ node }) => (node.type === 'VariableDeclaration' && node.kind === 'const' ? node.declarations : []))
    .flatMap(({ id, init }) => (id.type === 'Identifier' && !mentioned.has(id.name) ? (keyOf(init) ?? []) : []))
}

function keyOf(value: AnyNode | null | undefined): string | undefined {
  const call = withoutParentheses(value)
  if (call?.type !== 'CallExpression' || call.callee.type !== 'Identifier' || call.callee.name !== 'input')
    return undefined
  const [key] = call.arguments
  return key?.type === 'Literal' && typeof key.value === 'string' ? key.value.normalize() : undefined
}
