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
  const firstCellOf = (name: string): number | undefined => bindings.get(name)?.definitions[0].cell
  const isKits =
    (firstCellOf('input') ?? Infinity) > cached &&
    !references.some(({ node, writes }) => writes && node.name === 'input')
  if (!isKits || mentioned.has('eval') || mayCallBelow(cached, bindings)) return []
  return cells
    .slice(0, cached)
    .flatMap(({ scope }) => scope.declarations)
    .flatMap(({ node }) => (node.type === 'VariableDeclaration' && node.kind === 'const' ? node.declarations : []))
    .flatMap(({ id, init }) => (id.type === 'Identifier' && !mentioned.has(id.name) ? (keyOf(init) ?? []) : []))
}

/** Whether code down to a cell mentions a function of a later one. That is hoisted, and so may run early. */
export function mayCallBelow(cell: number, bindings: Bindings): boolean {
  return [...bindings.values()].some(
    ({ usedAbove, definitions: [first] }) => usedAbove && first.cell > cell && first.declaration.kind === 'function',
  )
}

function keyOf(value: AnyNode | null | undefined): string | undefined {
  const call = withoutParentheses(value)
  if (call?.type !== 'CallExpression' || call.callee.type !== 'Identifier' || call.callee.name !== 'input')
    return undefined
  const [key] = call.arguments
  return key?.type === 'Literal' && typeof key.value === 'string' ? key.value.normalize() : undefined
}
