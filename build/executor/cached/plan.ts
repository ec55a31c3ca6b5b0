// What a cached cell's code says about it: what it uses and declares, and what the cells below use.
import { type Binding, type Bindings, type Definition, findBindings, isReady } from '../compile/analysis/bindings.ts'
import { DEFAULT_EXPORT } from '../compile/analysis/exports.ts'
import { literalImports } from '../compile/analysis/imports.ts'
import type { Reference } from '../compile/analysis/scope.ts'
import type { ParsedCell } from '../compile/compile.ts'
import type { CellFrame } from '../program.ts'
import { idleInputs } from './idle-inputs.ts'
import { GLOBALS, type Root, VARIABLES } from './kept.ts'
import { redeclarable } from './redeclarable.ts'

export interface Plan {
  cell: number
  /** The lesson's variables as the cell begins. Imports are not among them. */
  above: string[]
  /** Those that the cell may assign to. */
  assignable: string[]
  /** The variables that it declares, and whether each is constant. */
  own: Map<string, boolean>
  /** Those of `own` that are functions or classes, and can be declared again without running the cell. */
  declared: Set<string>
  /** Those of `own` that a cell above mentions, so that a function from there may read them. */
  mentionedAbove: string[]
  /** See `idleInputs`. */
  idleInputs: string[]
  uses: Root[]
  /** The modules that it names in an `import()`. */
  loads: string[]
  laterUses: LaterUse[]
  /** What `name.member` means in the lesson's scope. */
  rootOf(name: string, member?: string): Root
}

export interface LaterUse {
  /** As the cell spells it. */
  name: string
  root: Root
  /** An import `statement` evaluates its module and uses none of its members, while an `import()` may use any. */
  kind: 'name' | 'statement' | 'import()'
  frame(): CellFrame
}

export function planOf(cells: ParsedCell[], cell: number): Plan {
  const bindings = findBindings(cells)
  const { javascript, scope } = cells[cell] as ParsedCell
  const variablesAt = (at: number): [string, Definition][] =>
    [...bindings].flatMap(([name, binding]) => {
      const definition = definitionAt(binding, at)
      return definition && !definition.from ? [[name, definition]] : []
    })
  const rootAt = (at: number, name: string, member?: string): Root =>
    rootOf(name, member, definitionAt(bindings.get(name), at))
  const referencesTo = (end: number): Reference[] => cells.slice(0, end).flatMap((each) => each.scope.references)
  const written = new Set(referencesTo(cell + 1).flatMap(({ node, writes }) => (writes ? node.name : [])))
  const mentioned = new Set(referencesTo(cell).map(({ node }) => node.name))

  const after = new Map(variablesAt(cell))
  const isConstant = ({ declaration }: Definition): boolean => declaration.kind === 'const'
  const own = new Map([...after].flatMap(([name, each]) => (each.cell === cell ? [[name, isConstant(each)]] : [])))
  const above = variablesAt(cell - 1).filter(([name]) => after.has(name))
  const exporter = cells.findIndex(({ exports }) => exports.some(([, local]) => local === DEFAULT_EXPORT))
  if (exporter === cell) own.set(DEFAULT_EXPORT, false)
  return {
    cell,
    above: [...above.map(([name]) => name), ...(exporter >= 0 && exporter < cell ? [DEFAULT_EXPORT] : [])],
    assignable: above.flatMap(([name, each]) => (isConstant(each) || own.has(name) ? [] : name)),
    own,
    declared: redeclarable(cells[cell] as ParsedCell, written),
    mentionedAbove: [...own.keys()].filter((name) => mentioned.has(name)),
    idleInputs: idleInputs(cells, cell, bindings),
    // A name that the cell declares again has its earlier meaning until then.
    uses: scope.references.flatMap(({ node, member }) => [cell - 1, cell].map((at) => rootAt(at, node.name, member))),
    loads: literalImports(javascript.tree, scope).flatMap(({ specifier, node }) =>
      node.type === 'ImportExpression' ? specifier : [],
    ),
    laterUses: [
      ...cells.flatMap((each, at) => (at > cell ? usesIn(each, at, cell, bindings) : [])),
      ...exportedUses(cells, cell, bindings),
    ],
    rootOf: (name, member) => rootAt(cell, name, member),
  }
}

function definitionAt(binding: Binding | undefined, cell: number): Definition | undefined {
  return binding?.definitions.findLast((definition) => definition.cell <= cell)
}

function rootOf(name: string, member: string | undefined, definition: Definition | undefined): Root {
  if (definition?.from) return [definition.from.source, definition.from.exported ?? member]
  return definition ? [VARIABLES, name] : globalRoot(name, member)
}

export function globalRoot(name: string, member: string | undefined): Root {
  if (name === 'eval') return [VARIABLES]
  return [GLOBALS, name === 'globalThis' || name === 'global' ? member : name]
}

/** What the cell at `at` uses of all that there was when the `cached` one ended. */
function usesIn(cell: ParsedCell, at: number, cached: number, bindings: Bindings): LaterUse[] {
  const names = cell.scope.references.flatMap(({ node: { name, start }, member }): LaterUse[] => {
    const ready = bindings.get(name)?.definitions.filter((each) => isReady(each, at, start)) ?? []
    // A `var` below may leave the value as it was.
    const definition = ready.findLast((each) => each.cell <= cached || each.declaration.kind !== 'var') ?? ready.at(-1)
    if (definition && definition.cell > cached && !definition.from) return []
    const root = rootOf(name, member, definition)
    return [
      {
        kind: 'name',
        name: root[1] === member && member && member !== name ? `${name}.${member}` : name,
        root,
        frame: () => frameOf(cell, at, start),
      },
    ]
  })
  const modules = literalImports(cell.javascript.tree, cell.scope).map(({ specifier, node }): LaterUse => {
    const kind = node.type === 'ImportDeclaration' ? 'statement' : 'import()'
    return { kind, name: specifier, root: [specifier], frame: () => frameOf(cell, at, node.start) }
  })
  return [...names, ...modules]
}

/** Another lesson may import these. */
function exportedUses(cells: ParsedCell[], cached: number, bindings: Bindings): LaterUse[] {
  return cells.flatMap(({ exports }, cell) =>
    exports.flatMap(([name, local]): LaterUse[] => {
      const definition = definitionAt(bindings.get(local), cell)
      if ((definition?.cell ?? cell) > cached && !definition?.from) return []
      const root: Root = definition ? rootOf(local, undefined, definition) : [VARIABLES, local]
      return [{ kind: 'name', name, root, frame: () => ({ cell }) }]
    }),
  )
}

function frameOf({ javascript }: ParsedCell, cell: number, offset: number): CellFrame {
  const lines = javascript.code.slice(0, offset).split('\n')
  return { cell, ...javascript.original({ line: lines.length, column: (lines.at(-1) as string).length + 1 }) }
}
