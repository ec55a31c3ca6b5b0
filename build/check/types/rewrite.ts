import MagicString from 'magic-string'
import * as ts from 'typescript/ast'
import { isField, type Statement } from './names.ts'
import { type Meanings, mark } from './versions.ts'

const sink = `${mark}0`
const after = `${mark}1`

export const defaultExportOf = (cell: number): string => `default${mark}${cell}`

/** What rewritten cells rely on. A function keeps its type unless a name in its body has since been given another. */
export const helpers = `declare let ${sink}: unknown;
declare function ${after}<F, Old, New>(f: F, before: Old, after: New): [New] extends [Old] ? F : any;`

/** Edits one cell so that it can share one module with the others. Only the statements in `kept` stay. */
export function rewriteCell(
  tree: ts.SourceFile,
  cell: number,
  kept: Statement[],
  { versions, replaced }: Meanings,
): MagicString {
  const edits = new MagicString(tree.text)
  for (const name of kept.flatMap(({ declared, uses }) => [...declared, ...uses])) {
    const { node } = name
    rename(edits, node, versions.get(name)?.alias)
    if (!ts.isCallExpression(node.parent) || node.parent.expression !== node) continue
    for (const [old, now] of replaced.get(name) ?? []) {
      edits.prependRight(node.getStart(), `${after}(`).appendLeft(node.end, `, ${old}!, ${now}!)`)
    }
  }
  for (const statement of tree.statements) {
    if (kept.some(({ node }) => node === statement)) removeExport(edits, statement, cell)
    else edits.update(statement.getStart(), statement.end, ';')
  }
  return edits
}

function rename(edits: MagicString, node: ts.Identifier, alias = node.text): void {
  if (alias !== node.text) edits.update(node.getStart(), node.end, impliedKey(node) + alias)
}

/** In `{ name }` and `import { name }` the name is also a key, which must be spelt out once the two differ. */
function impliedKey(node: ts.Identifier): string {
  const { parent } = node
  if (!isField(node, 'name')) return ''
  if (ts.isImportSpecifier(parent)) return parent.propertyName ? '' : `${node.text} as `
  const startsField = ts.isObjectBindingPattern(parent.parent) && parent.getStart() === node.getStart()
  return startsField || ts.isShorthandPropertyAssignment(parent) ? `${node.text}: ` : ''
}

/** Two cells may export one name, so `exportStatements` does it for them. */
function removeExport(edits: MagicString, statement: ts.Node, cell: number): void {
  if (ts.isExportAssignment(statement))
    edits.update(statement.getStart(), statement.expression.pos, `;const ${defaultExportOf(cell)} =`)
  const { modifiers = [], name } = statement as { modifiers?: readonly ts.Node[]; name?: ts.Node }
  for (const modifier of modifiers) {
    const [start, end] = [modifier.getStart(), modifier.end]
    if (modifier.kind === ts.SyntaxKind.ExportKeyword) edits.update(start, end, modifier === modifiers[0] ? ';' : ' ')
    if (modifier.kind !== ts.SyntaxKind.DefaultKeyword) continue
    if (name) edits.remove(start, end)
    else edits.update(start, end, `${sink} =`).appendLeft(statement.end, ';')
  }
}
