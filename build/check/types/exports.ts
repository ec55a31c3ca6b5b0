import * as ts from 'typescript/ast'
import type { Statement } from './names.ts'
import { defaultExportOf } from './rewrite.ts'
import type { Meanings } from './versions.ts'

interface Parsed {
  tree: ts.SourceFile
  statements: Statement[]
}

/** The statements that give a lesson's module its cells' exports, each as it was declared in the cell that exports it. */
export function exportStatements(cells: Parsed[], { versions }: Meanings): string {
  const aliases = new Map<string, string | undefined>()
  const exported = new Map<string, string | undefined>()
  const passedOn: string[] = []
  for (const [cell, { tree, statements }] of cells.entries()) {
    for (const name of statements.flatMap(({ declared }) => declared))
      aliases.set(name.node.text, versions.get(name)?.alias)
    for (const { node, declared } of statements) {
      const { modifiers = [] } = node as { modifiers?: readonly ts.Node[] }
      const has = (kind: ts.SyntaxKind): boolean => modifiers.some((each) => each.kind === kind)
      if (ts.isExportAssignment(node)) exported.set('default', defaultExportOf(cell))
      for (const { node: name } of has(ts.SyntaxKind.ExportKeyword) ? declared : [])
        exported.set(has(ts.SyntaxKind.DefaultKeyword) ? 'default' : name.text, aliases.get(name.text))
    }
    for (const node of tree.statements.filter(ts.isExportDeclaration)) {
      const { exportClause, moduleSpecifier, isTypeOnly } = node
      if (moduleSpecifier && isTypeOnly) passedOn.push(tree.text.slice(node.getStart(), node.end))
      if (moduleSpecifier || !exportClause || !ts.isNamedExports(exportClause)) continue
      for (const { name, propertyName = name } of exportClause.elements)
        exported.set(name.text, aliases.get(propertyName.text))
    }
  }
  const listed = [...exported].flatMap(([name, alias]) => (alias ? `${alias} as ${JSON.stringify(name)}` : []))
  return [`export { ${listed.join(', ')} }`, ...passedOn, ''].join(';\n')
}
