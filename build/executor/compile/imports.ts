import type { AnyNode, ImportDeclaration, ImportSpecifier, Program } from 'acorn'
import type MagicString from 'magic-string'
import { RUNTIME } from './runtime.ts'

/** The variable that holds the module of an import declaration. */
export function moduleVariable(cell: number, node: AnyNode): string {
  return `${RUNTIME}_${cell}_${node.start}`
}

export function importedName({ imported }: ImportSpecifier): string {
  return imported.type === 'Identifier' ? imported.name : String(imported.value)
}

interface ImportContext {
  cell: number
  /** `const `, or nothing if the names are rebound. */
  keyword: string
  isOnlyAType(name: string): boolean
  isConstant(specifier: string): boolean
}

/** Turns an import declaration into calls of the runtime. */
export function assignImport(edits: MagicString, node: ImportDeclaration, context: ImportContext): void {
  const module = moduleVariable(context.cell, node)
  const specifier = JSON.stringify(node.source.value)
  const plain = node.specifiers.every(
    (entry) => entry.type === 'ImportSpecifier' && importedName(entry) === entry.local.name,
  )
  if (plain && context.keyword && context.isConstant(String(node.source.value))) {
    const names = node.specifiers.map(({ local }) => local.name).join(', ')
    edits.update(node.start, node.end, `${context.keyword}{ ${names} } = await ${RUNTIME}.import(${specifier});`)
    return
  }
  const bindings = node.specifiers.map((entry) => {
    const target = `${context.keyword}${entry.local.name}`
    if (entry.type === 'ImportNamespaceSpecifier') return `${target} = ${module};`
    const name = JSON.stringify(entry.type === 'ImportSpecifier' ? importedName(entry) : 'default')
    return context.isOnlyAType(entry.local.name)
      ? `${target} = void 0;`
      : `${target} = ${RUNTIME}.export(${module}, ${specifier}, ${name});`
  })
  edits.update(node.start, node.end, `var ${module} = await ${RUNTIME}.import(${specifier});${bindings.join('')}`)
}

/** Sends `import(…)` and `import.meta` to the runtime, which resolves them against the lesson. */
export function redirectModuleSyntax(edits: MagicString, nodes: AnyNode[]): void {
  for (const node of nodes) {
    if (node.type === 'MetaProperty') edits.update(node.start, node.end, `${RUNTIME}.meta`)
    else edits.update(node.start, node.start + 'import'.length, `${RUNTIME}.import`)
  }
}

/** The modules that a cell names in so many words, which can be loaded together before it runs. */
export function specifiersOf(tree: Program, moduleSyntax: AnyNode[]): string[] {
  return [...tree.body, ...moduleSyntax].flatMap((node) => {
    const imports = node.type === 'ImportDeclaration' || node.type === 'ImportExpression'
    return imports && node.source.type === 'Literal' ? [String(node.source.value)] : []
  })
}

/** `export` means nothing in a cell. */
export function removeExports(edits: MagicString, tree: Program): void {
  for (const node of tree.body) {
    if (!node.type.startsWith('Export')) continue
    const kept = 'declaration' in node ? node.declaration : undefined
    if (!kept) edits.update(node.start, node.end, ';')
    else if (kept.type === 'VariableDeclaration' || (kept.type.endsWith('Declaration') && 'id' in kept && kept.id)) {
      edits.update(node.start, kept.start, ';')
    } else edits.update(node.start, kept.start, ';void (').appendLeft(kept.end, ');')
  }
}
