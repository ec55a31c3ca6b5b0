import { type Binding, declarationFor, isReady } from '../analysis/bindings.ts'
import type { Reference } from '../analysis/scope.ts'
import { RUNTIME } from '../runtime.ts'
import type { Context } from './context.ts'
import { moduleVariable } from './imports.ts'

/** Restores what a name loses by being rebound or imported: TDZ and `const` errors, and live bindings. */
export function rewriteReference(reference: Reference, { edits, cell, bindings, isConstant }: Context): void {
  const binding = bindings.get(reference.node.name)
  if (!binding) return
  const replacement = (binding.rebound && checked(reference, binding, cell)) || live(reference, binding, isConstant)
  const { start, end, name } = reference.node
  if (replacement) edits.update(start, end, reference.shorthand ? `${name}: ${replacement}` : replacement)
}

function checked({ node, writes, deferred }: Reference, binding: Binding, cell: number): string | undefined {
  const { kind } = declarationFor(binding, cell)
  if (!deferred && !binding.ambient && kind !== 'var' && !isReady(binding.definitions[0], cell, node.start)) {
    return `${RUNTIME}.uninitialised.${node.name}`
  }
  if (writes && (kind === 'const' || kind === 'import')) return `${RUNTIME}.constant(${node.name}).value`
  return undefined
}

/** Reads an import through its module, since a helper may assign to an exported `let` later. */
function live({ node, writes }: Reference, binding: Binding, isConstant: Context['isConstant']): string | undefined {
  const { definitions, ambient } = binding
  const [{ from, cell, declaration }] = definitions
  if (writes || ambient || !from?.inBraces || from.source.startsWith('node:') || isConstant(from.source))
    return undefined
  // Cells often repeat an import.
  if (definitions.some((other) => other.from?.source !== from.source || other.from.exported !== from.exported))
    return undefined
  // The name is read first, so that using it before its cell fails under its own name.
  return `${moduleVariable(cell, declaration.node)}[(${node.name}, ${JSON.stringify(from.exported)})]`
}

/** Puts the author's name back where an engine's message quotes a reference that we or the bundler rewrote. */
export function withAuthorsNames(message: string): string {
  return message
    .replace(/\$showwork_\d+_\d+\[\(([^\s,]+) ?, "[^"]*"\)\]/g, '$1')
    .replace(/\$showwork_operands\d+\.\d+:/g, '')
    .replace(/\(0 ?, import_\w+\.([^\s)]+)\)/g, '$1')
}
