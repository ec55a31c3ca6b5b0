import type { Identifier, Literal, Program } from 'acorn'
import { RUNTIME } from '../runtime.ts'
import type { Bindings } from './bindings.ts'
import { declarationOf } from './declarations.ts'

/** The variable that holds the value of `export default`. */
export const DEFAULT_EXPORT = `${RUNTIME}_default`

export type CellExports = [exported: string, local: string][]

const nameOf = (node: Identifier | Literal): string => (node.type === 'Identifier' ? node.name : String(node.value))

/** What a cell exports, without what it only passes on from another module. */
export function exportsOf(tree: Program): CellExports {
  return tree.body.flatMap((node): [string, string][] => {
    if (node.type === 'ExportDefaultDeclaration')
      return [['default', declarationOf(node.declaration, node)?.names[0]?.name ?? DEFAULT_EXPORT]]
    if (node.type !== 'ExportNamedDeclaration' || node.source) return []
    const declared = (node.declaration && declarationOf(node.declaration, node)?.names) ?? []
    const listed = node.specifiers.map(({ exported, local }): [string, string] => [nameOf(exported), nameOf(local)])
    return [...declared.map(({ name }): [string, string] => [name, name]), ...listed]
  })
}

/** For each cell, the code after it that hands over exports: as late as can be, but before a name is declared again. */
export function exportingCode(cells: { exports: CellExports }[], bindings: Bindings): string[] {
  const code = cells.map(() => '')
  const latest = new Map(cells.flatMap(({ exports }, cell) => exports.map(([name, local]) => [name, { local, cell }])))
  for (const [name, { local, cell }] of latest) {
    const definitions = bindings.get(local)?.definitions ?? []
    // `export { Row }` may name a type.
    if (local !== DEFAULT_EXPORT && !definitions.some((each) => each.cell <= cell)) continue
    const next = definitions.find((each) => each.cell > cell)?.cell ?? cells.length
    code[next - 1] += `${RUNTIME}.exported?.(${JSON.stringify(name)}, ${local});`
  }
  return code
}
