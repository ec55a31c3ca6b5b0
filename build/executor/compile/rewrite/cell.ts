import type { AnyNode, Program } from 'acorn'
import type MagicString from 'magic-string'
import { declarationFor } from '../analysis/bindings.ts'
import type { Scope } from '../analysis/scope.ts'
import type { Context } from './context.ts'
import { assignClass, assignFunction, assignVariables } from './declarations.ts'
import { assignImport, redirectModuleSyntax, removeExports } from './imports.ts'
import { rewriteReference } from './references.ts'
import { showResult } from './result.ts'

/** Edits one cell so that it can be concatenated with the others into the lesson's function. */
export function rewriteCell(tree: Program, scope: Scope, context: Context): void {
  const { edits, cell, bindings } = context
  for (const reference of scope.references) rewriteReference(reference, context)
  redirectModuleSyntax(edits, scope.moduleSyntax)
  removeExports(edits, tree)
  showResult(edits, tree, (name) => {
    const binding = bindings.get(name)
    return !binding || binding.definitions[0].cell > cell || declarationFor(binding, cell).kind === 'import'
  })

  const seen = new Set<string>()
  const hoisted: AnyNode[] = []
  for (const { node, names, parent } of scope.declarations) {
    const rebound = names.some(({ name }) => bindings.get(name)?.rebound)
    // Any other function can stay as it is, since nothing could call it ahead of its cell.
    if (node.type === 'FunctionDeclaration' && (rebound || bindings.get(node.id.name)?.usedAbove)) {
      assignFunction(edits, node, rebound ? '' : 'let ')
      hoisted.push(node)
    } else if (node.type === 'ImportDeclaration') {
      assignImport(node, names, rebound ? '' : 'const ', context)
      hoisted.push(node)
    } else if (rebound && node.type === 'ClassDeclaration') assignClass(edits, node)
    else if (rebound && node.type === 'VariableDeclaration') assignVariables(edits, node, parent, seen)
    for (const { name } of names) seen.add(name)
  }
  hoist(edits, hoisted)
}

/** Moves imports and functions to the top of their cell, keeping their order. */
function hoist(edits: MagicString, nodes: AnyNode[]): void {
  let top = 0
  for (const node of nodes) {
    if (edits.original.slice(top, node.start).trim() === '') top = node.end
    else edits.appendLeft(node.start, ';').move(node.start, node.end, top)
  }
}
