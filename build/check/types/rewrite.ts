import MagicString from 'magic-string'
import { type Node, type SourceFile, SyntaxKind } from 'typescript/ast'
import type { Mention, Names } from './names.ts'
import { childOf } from './syntax.ts'
import { type Meanings, mark } from './versions.ts'

/** A cell as the compiler parsed it. Only `statements` go into the lesson's module. */
export interface ParsedCell extends Names {
  tree: SourceFile
  statements: readonly Node[]
}

const sink = `${mark}0`
const after = `${mark}1`

/** What rewritten cells rely on. A function keeps its type unless a name in its body has since been given another. */
export const helpers = `declare let ${sink}: unknown;
declare function ${after}<F, Old, New>(f: F, before: Old, after: New): [New] extends [Old] ? F : any;`

/** Edits one cell so that it can share one module with the others. */
export function rewriteCell(cell: ParsedCell, meanings: Meanings): MagicString {
  const edits = new MagicString(cell.tree.text)
  for (const mention of [...cell.declared, ...cell.uses]) {
    rename(edits, mention, meanings.versions.get(mention)?.alias)
    loosenCall(edits, mention, meanings.replaced.get(mention) ?? [])
  }
  const kept = new Set(cell.statements)
  for (const statement of cell.tree.statements) {
    if (kept.has(statement)) removeExport(edits, statement)
    else edits.update(statement.getStart(), statement.end, ';')
  }
  return edits
}

function rename(edits: MagicString, { node }: Mention, alias = node.text): void {
  if (alias === node.text) return
  const { parent } = node
  const isOwnKey = childOf(parent, 'name') === node && !childOf(parent, 'propertyName')
  const isKey =
    parent.kind === SyntaxKind.ShorthandPropertyAssignment ||
    (parent.kind === SyntaxKind.BindingElement &&
      parent.parent.kind === SyntaxKind.ObjectBindingPattern &&
      parent.getStart() === node.getStart())
  const link = parent.kind === SyntaxKind.ImportSpecifier ? ' as ' : isKey ? ': ' : undefined
  edits.update(node.getStart(), node.end, isOwnKey && link ? `${node.text}${link}${alias}` : alias)
}

function loosenCall(edits: MagicString, { node }: Mention, replaced: [string, string][]): void {
  if (node.parent.kind !== SyntaxKind.CallExpression || childOf(node.parent, 'expression') !== node) return
  for (const [old, now] of replaced) {
    edits.prependRight(node.getStart(), `${after}(`).appendLeft(node.end, `, ${old}!, ${now}!)`)
  }
}

/** `export` means nothing in a cell. */
function removeExport(edits: MagicString, statement: Node): void {
  if (statement.kind === SyntaxKind.ExportAssignment) {
    edits.update(statement.getStart(), (childOf(statement, 'expression') as Node).pos, `;${sink} =`)
    return
  }
  const { modifiers = [] } = statement as Node & { modifiers?: readonly Node[] }
  for (const modifier of modifiers) {
    const [start, end] = [modifier.getStart(), modifier.end]
    if (modifier.kind === SyntaxKind.ExportKeyword) edits.update(start, end, modifier === modifiers[0] ? ';' : ' ')
    if (modifier.kind !== SyntaxKind.DefaultKeyword) continue
    if (childOf(statement, 'name')) edits.remove(start, end)
    else edits.update(start, end, `${sink} =`).appendLeft(statement.end, ';')
  }
}
