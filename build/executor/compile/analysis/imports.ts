import type { AnyNode, ImportDeclaration, Program } from 'acorn'

/** Where an imported name comes from. */
export interface Import {
  source: string
  /** The module's export. `import * as name` has none. */
  exported?: string
  inBraces: boolean
}

export function importsOf({ specifiers, source }: ImportDeclaration): { name: string; from: Import }[] {
  return specifiers.map((entry) => {
    const from: Import = { source: String(source.value), inBraces: entry.type === 'ImportSpecifier' }
    if (entry.type === 'ImportDefaultSpecifier') from.exported = 'default'
    if (entry.type === 'ImportSpecifier')
      from.exported = entry.imported.type === 'Identifier' ? entry.imported.name : String(entry.imported.value)
    return { name: entry.local.name, from }
  })
}

/** Whether a node is `import(…)` or `import.meta`. */
export function isModuleSyntax(node: AnyNode): boolean {
  return node.type === 'ImportExpression' || (node.type === 'MetaProperty' && node.meta.name === 'import')
}

/** The modules that a cell imports by a string literal, which can be loaded together before it runs. */
export function specifiersOf(tree: Program, moduleSyntax: AnyNode[]): string[] {
  return [...tree.body, ...moduleSyntax].flatMap((node) => {
    const imports = node.type === 'ImportDeclaration' || node.type === 'ImportExpression'
    return imports && node.source.type === 'Literal' ? [String(node.source.value)] : []
  })
}
