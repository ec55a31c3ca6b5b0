// The scope analysis: what a cell declares, imports, assigns and refers to. Whatever needs to know that asks here.
// Only `check/types/names.ts` walks another tree, since types have names too and are erased from this one.
import type { AnyNode, Identifier, Program } from 'acorn'
import { fullAncestor } from 'acorn-walk'
import { assignedBy, type Declaration, declarationOf, innerNamesOf } from './declarations.ts'

/** A use of a name that no inner scope declares: the cell's own, another cell's, the kit's or a global. */
export interface Reference {
  node: Identifier
  writes: boolean
  /** `{ name }`, which needs its key spelt out if the name is replaced. */
  shorthand: boolean
  /** Inside a function or class, so it need not run where it stands. */
  deferred: boolean
  /** `mean` in `d3.mean`. */
  member?: string
}

export interface Scope {
  /** Those that put names into the lesson's scope. */
  declarations: Declaration[]
  references: Reference[]
  /** `import(…)` and `import.meta`. */
  moduleSyntax: AnyNode[]
}

const isFunction = ({ type }: AnyNode): boolean => type.includes('Function') || type === 'StaticBlock'
const isScope = (node: AnyNode): boolean =>
  isFunction(node) || /^(?:Program|BlockStatement|For\w*|SwitchStatement|CatchClause|ClassExpression)$/.test(node.type)

export function analyse(tree: Program): Scope {
  const scope: Scope = { declarations: [], references: [], moduleSyntax: [] }
  const locals = new Map<AnyNode, Set<string>>()
  const uses = new Map<Identifier, Omit<Reference, 'node' | 'shorthand'> & { scopes: AnyNode[] }>()
  const shorthands = new Set<number>()

  function declareLocal(owner: AnyNode, names: { name: string }[]): void {
    for (const { name } of names) locals.set(owner, (locals.get(owner) ?? new Set<string>()).add(name))
  }

  function declare(declaration: Declaration, path: AnyNode[]): void {
    const owner = path.slice(0, -1).findLast(declaration.kind === 'var' ? isFunction : isScope) ?? tree
    if (owner === tree) scope.declarations.push(declaration)
    else declareLocal(owner, declaration.names)
  }

  function use(node: Identifier, path: AnyNode[], writes: boolean): void {
    const deferred = path.some((outer) => isFunction(outer) || outer.type === 'ClassBody')
    const parent = path.at(-2)
    const isDotted = parent?.type === 'MemberExpression' && parent.object === node && !parent.computed
    const member = isDotted ? (parent.property as Identifier).name : undefined
    uses.set(node, { scopes: path.filter(isScope), deferred, writes, member })
  }

  fullAncestor(tree, (node, _state, ancestors, visitedAs) => {
    const path = ancestors as AnyNode[]
    const declaration = declarationOf(node, path.at(-2) ?? tree)
    if (declaration) declare(declaration, path)
    declareLocal(node, innerNamesOf(node))
    for (const target of assignedBy(node)) use(target, path, true)
    if (node.type === 'Identifier' && visitedAs !== 'VariablePattern') use(node, path, false)
    const isImportMeta = node.type === 'MetaProperty' && node.meta.name === 'import'
    if (isImportMeta || node.type === 'ImportExpression') scope.moduleSyntax.push(node)
    if (node.type === 'ObjectExpression' || node.type === 'ObjectPattern') {
      for (const entry of node.properties) if (entry.type === 'Property' && entry.shorthand) shorthands.add(entry.start)
    }
  })

  // Only now can shadowing be told, since a declaration may follow its use.
  for (const [node, { scopes, ...how }] of uses) {
    if (scopes.some((owner) => locals.get(owner)?.has(node.name))) continue
    scope.references.push({ node, shorthand: shorthands.has(node.start), ...how })
  }
  return scope
}
