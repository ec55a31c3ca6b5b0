import type { SourceMapInput } from '@jridgewell/trace-mapping'
import MagicString from 'magic-string'
import type { Position } from '../program.ts'
import { type Bindings, declarationFor } from './bindings.ts'
import { assignClass, assignFunction, assignVariables } from './declarations.ts'
import { assignImport, redirectModuleSyntax, removeExports } from './imports.ts'
import { type JavaScript, tracer } from './javascript.ts'
import { rewriteReference } from './references.ts'
import { showResult } from './result.ts'
import type { Scope } from './scope.ts'

export interface RewrittenCell {
  code: string
  original(position: Position): Position
}

interface CellContext {
  index: number
  bindings: Bindings
  isOnlyAType(name: string): boolean
}

/** Edits one cell so that it can stand in the lesson's function beside the others. */
export function rewriteCell(javascript: JavaScript, scope: Scope, context: CellContext): RewrittenCell {
  const { index, bindings, isOnlyAType } = context
  const edits = new MagicString(javascript.code)

  for (const reference of scope.references) {
    const binding = bindings.get(reference.node.name)
    if (binding) rewriteReference(edits, reference, binding, index)
  }
  redirectModuleSyntax(edits, scope.moduleSyntax)
  removeExports(edits, javascript.tree)
  showResult(edits, javascript.tree, (name) => {
    const binding = bindings.get(name)
    const declaredHere = binding?.declarations.some(({ cell }) => cell <= index)
    return !binding || !declaredHere || declarationFor(binding, index)?.type === 'ImportDeclaration'
  })

  const seen = new Set<string>()
  for (const { node, names, parent } of scope.declarations) {
    const rebound = names.some(({ name }) => bindings.get(name)?.rebound)
    if (node.type === 'FunctionDeclaration') assignFunction(edits, node, rebound ? '' : 'let ')
    else if (node.type === 'ImportDeclaration') {
      assignImport(edits, node, { cell: index, keyword: rebound ? '' : 'const ', isOnlyAType })
    } else if (rebound && node.type === 'ClassDeclaration') assignClass(edits, node)
    else if (rebound && node.type === 'VariableDeclaration') assignVariables(edits, node, parent, (n) => !seen.has(n))
    for (const { name } of names) seen.add(name)
  }
  hoist(edits, scope)

  const beforeEdits = tracer(() => edits.generateDecodedMap({ hires: true }) as SourceMapInput)
  return { code: edits.toString(), original: (position) => javascript.original(beforeEdits(position)) }
}

/** Moves imports and functions to the top of their cell, keeping their order. */
function hoist(edits: MagicString, { declarations }: Scope): void {
  let top = 0
  for (const { node } of declarations) {
    if (node.type !== 'FunctionDeclaration' && node.type !== 'ImportDeclaration') continue
    if (node.start === top) top = node.end
    else edits.appendLeft(node.start, ';').move(node.start, node.end, top)
  }
}
