import type { AnyNode, Program } from 'acorn'
import type { Scope } from './scope.ts'

/** The modules that a cell imports by a string literal, which are known before it runs. */
export function literalImports(tree: Program, scope: Scope): { specifier: string; node: AnyNode }[] {
  return [...tree.body, ...scope.moduleSyntax].flatMap((node) => {
    const imports = node.type === 'ImportDeclaration' || node.type === 'ImportExpression'
    return imports && node.source.type === 'Literal' ? [{ specifier: String(node.source.value), node }] : []
  })
}
