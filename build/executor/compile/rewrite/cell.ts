import type { AnyNode } from 'acorn'
import MagicString from 'magic-string'
import type { Position } from '../../program.ts'
import { type Bindings, declarationFor } from '../analysis/bindings.ts'
import type { JavaScript } from '../javascript.ts'
import type { Scope } from '../scope.ts'
import { editTracer } from '../trace.ts'
import { assignClass, assignFunction, assignVariables } from './declarations.ts'
import { assignImport, redirectModuleSyntax, removeExports } from './imports.ts'
import { rewriteReference } from './references.ts'
import { showResult } from './result.ts'

export interface RewrittenCell {
  code: string
  original(position: Position): Position
}

interface CellContext {
  index: number
  bindings: Bindings
  isOnlyAType(name: string): boolean
  isConstant(specifier: string): boolean
}

/** Edits one cell so that it can be concatenated with the others into the lesson's function. */
export function rewriteCell(javascript: JavaScript, scope: Scope, context: CellContext): RewrittenCell {
  const { index, bindings, isOnlyAType, isConstant } = context
  const edits = new MagicString(javascript.code)

  for (const reference of scope.references) {
    const binding = bindings.get(reference.node.name)
    if (binding) rewriteReference(edits, reference, binding, index, isConstant)
  }
  redirectModuleSyntax(edits, scope.moduleSyntax)
  removeExports(edits, javascript.tree)
  showResult(edits, javascript.tree, (name) => {
    const binding = bindings.get(name)
    return !binding || binding.definitions[0].cell > index || declarationFor(binding, index).kind === 'import'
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
      assignImport(edits, node, { cell: index, keyword: rebound ? '' : 'const ', isOnlyAType, isConstant })
      hoisted.push(node)
    } else if (rebound && node.type === 'ClassDeclaration') assignClass(edits, node)
    else if (rebound && node.type === 'VariableDeclaration') assignVariables(edits, node, parent, (n) => !seen.has(n))
    for (const { name } of names) seen.add(name)
  }
  hoist(edits, hoisted)

  const beforeEdits = editTracer(edits)
  return { code: edits.toString(), original: (position) => javascript.original(beforeEdits(position)) }
}

/** Moves imports and functions to the top of their cell, keeping their order. */
function hoist(edits: MagicString, nodes: AnyNode[]): void {
  let top = 0
  for (const node of nodes) {
    if (edits.original.slice(top, node.start).trim() === '') top = node.end
    else edits.appendLeft(node.start, ';').move(node.start, node.end, top)
  }
}
