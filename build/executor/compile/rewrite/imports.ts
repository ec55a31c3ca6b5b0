import type { AnyNode, ImportDeclaration, Program } from 'acorn'
import type MagicString from 'magic-string'
import type { DeclaredName } from '../analysis/declarations.ts'
import { DEFAULT_EXPORT } from '../analysis/exports.ts'
import { RUNTIME } from '../runtime.ts'
import type { Context } from './context.ts'

/** The variable that holds the module of an import declaration. */
export function moduleVariable(cell: number, node: AnyNode): string {
  return `${RUNTIME}_${cell}_${node.start}`
}

/** Turns an import declaration into calls of the runtime. `keyword` is `const `, or empty if the names are rebound. */
export function assignImport(
  node: ImportDeclaration,
  imports: DeclaredName[],
  keyword: string,
  context: Context,
): void {
  const { edits } = context
  const module = moduleVariable(context.cell, node)
  const specifier = JSON.stringify(node.source.value)
  const isPlain = imports.every(({ name, from }) => from?.exported === name)
  if (isPlain && keyword && context.isConstant(String(node.source.value))) {
    const names = imports.map(({ name }) => name).join(', ')
    edits.update(node.start, node.end, `${keyword}{ ${names} } = await ${RUNTIME}.import(${specifier});`)
    return
  }
  const bindings = imports.map(({ name, from: { exported } = {} }) => {
    const target = `${keyword}${name}`
    if (exported === undefined) return `${target} = ${module};`
    if (context.isOnlyAType(name)) return `${target} = void 0;`
    return `${target} = ${RUNTIME}.export(${module}, ${specifier}, ${JSON.stringify(exported)});`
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

/** Leaves the declarations, for `exportingCode` to read. */
export function removeExports(edits: MagicString, tree: Program): void {
  for (const node of tree.body) {
    if (!node.type.startsWith('Export')) continue
    const kept = 'declaration' in node ? node.declaration : undefined
    if (!kept) edits.update(node.start, node.end, ';')
    else if (kept.type === 'VariableDeclaration' || (kept.type.endsWith('Declaration') && 'id' in kept && kept.id)) {
      edits.update(node.start, kept.start, ';')
    } else edits.update(node.start, kept.start, `;var ${DEFAULT_EXPORT} = (`).appendLeft(kept.end, ');')
  }
}
