import type MagicString from 'magic-string'
import { type Binding, declarationFor, precedes } from './bindings.ts'
import { importedName, moduleVariable } from './imports.ts'
import { RUNTIME } from './runtime.ts'
import type { Declaration, Reference } from './scope.ts'

/** Gives back what a name loses by being rebound or imported: the errors of `const`, and live exports. */
export function rewriteReference(
  edits: MagicString,
  reference: Reference,
  binding: Binding,
  cell: number,
  isConstant: (specifier: string) => boolean,
): void {
  const replacement = (binding.rebound && checked(reference, binding, cell)) || live(reference, binding, isConstant)
  const { start, end, name } = reference.node
  if (replacement) edits.update(start, end, reference.shorthand ? `${name}: ${replacement}` : replacement)
}

function checked({ node, writes, deferred }: Reference, binding: Binding, cell: number): string | undefined {
  const declaration = declarationFor(binding, cell)
  const kind = declaration?.type === 'VariableDeclaration' ? declaration.kind : declaration?.type
  if (!deferred && !binding.ambient && kind !== 'var' && precedes(binding, cell, node.start)) {
    return `${RUNTIME}.uninitialised.${node.name}`
  }
  if (writes && (kind === 'const' || kind === 'ImportDeclaration')) return `${RUNTIME}.constant(${node.name}).value`
  return undefined
}

/** Reads an import through its module, since a helper may assign to an exported `let` later. */
function live(
  { node, writes }: Reference,
  { declarations, ambient }: Binding,
  isConstant: (specifier: string) => boolean,
): string | undefined {
  const [first, ...others] = declarations.map(({ cell, declaration }) => importOf(node.name, declaration.node, cell))
  if (writes || ambient || !first || first.source.startsWith('node:') || isConstant(first.source)) return undefined
  // Cells often repeat an import.
  if (others.some((other) => other?.source !== first.source || other.name !== first.name)) return undefined
  // The name is read first, so that using it before its cell fails under its own name.
  return `${first.module}[(${node.name}, ${JSON.stringify(first.name)})]`
}

function importOf(
  local: string,
  node: Declaration['node'],
  cell: number,
): { source: string; name: string; module: string } | undefined {
  if (node.type !== 'ImportDeclaration') return undefined
  const entry = node.specifiers.find((specifier) => specifier.local.name === local)
  if (entry?.type !== 'ImportSpecifier') return undefined
  return { source: String(node.source.value), name: importedName(entry), module: moduleVariable(cell, node) }
}

/** Puts the author's name back where an engine's message quotes a reference that we or the bundler rewrote. */
export function withAuthorsNames(message: string): string {
  return message
    .replace(/\$showwork_\d+_\d+\[\(([^\s,]+) ?, "[^"]*"\)\]/g, '$1')
    .replace(/\(0 ?, import_\w+\.([^\s)]+)\)/g, '$1')
}
