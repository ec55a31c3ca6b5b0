import type {
  AnyNode,
  ClassDeclaration,
  FunctionDeclaration,
  Identifier,
  ImportDeclaration,
  Program,
  VariableDeclaration,
} from 'acorn'
import { fullAncestor } from 'acorn-walk'
import { targetsOf } from './patterns.ts'

/** A statement that puts names into the lesson's scope. */
export interface Declaration {
  node: VariableDeclaration | FunctionDeclaration | ClassDeclaration | ImportDeclaration
  parent: AnyNode
  /** `readyAt` is the offset in the cell from which the name has its value. */
  names: { name: string; readyAt: number }[]
}

/** A use of a name that no inner scope declares. */
export interface Reference {
  node: Identifier
  writes: boolean
  /** `{ name }`, which needs its key spelt out if the name is replaced. */
  shorthand: boolean
  /** Inside a function or class, so it need not run where it stands. */
  deferred: boolean
}

export interface Scope {
  declarations: Declaration[]
  references: Reference[]
  /** `import(…)` and `import.meta`. */
  moduleSyntax: AnyNode[]
}

const isFunction = ({ type }: AnyNode): boolean => type.includes('Function') || type === 'StaticBlock'
const isScope = (node: AnyNode): boolean =>
  isFunction(node) || /^(?:Program|BlockStatement|For\w*|SwitchStatement|CatchClause|ClassExpression)$/.test(node.type)

/** Finds what a cell declares at its top level, and where it uses names of that level or beyond. */
export function analyse(tree: Program): Scope {
  const scope: Scope = { declarations: [], references: [], moduleSyntax: [] }
  const locals = new Map<AnyNode, Set<string>>()
  const uses = new Map<Identifier, { scopes: AnyNode[]; deferred: boolean; writes: boolean }>()
  const shorthands = new Set<number>()

  function declareLocal(owner: AnyNode, names: { name: string }[]): void {
    const declared = locals.get(owner) ?? new Set()
    for (const { name } of names) declared.add(name)
    locals.set(owner, declared)
  }

  function declare(node: Declaration['node'], names: Declaration['names'], path: AnyNode[]): void {
    const hoists = node.type === 'VariableDeclaration' && node.kind === 'var'
    const owner = path.slice(0, -1).findLast(hoists ? isFunction : isScope) ?? tree
    if (owner === tree) scope.declarations.push({ node, names, parent: path.at(-2) ?? tree })
    else declareLocal(owner, names)
  }

  function use(node: Identifier, path: AnyNode[], writes: boolean): void {
    const deferred = path.some((outer) => isFunction(outer) || outer.type === 'ClassBody')
    uses.set(node, { scopes: path.filter(isScope), deferred, writes })
  }

  fullAncestor(tree, (node, _state, ancestors, visitedAs) => {
    const path = ancestors as AnyNode[]
    if ('params' in node) declareLocal(node, node.params.flatMap(targetsOf))
    for (const target of assignedBy(node)) use(target, path, true)
    switch (node.type) {
      case 'Identifier':
        if (visitedAs !== 'VariablePattern') use(node, path, false)
        break
      case 'ObjectExpression':
      case 'ObjectPattern':
        for (const entry of node.properties)
          if (entry.type === 'Property' && entry.shorthand) shorthands.add(entry.start)
        break
      case 'VariableDeclaration': {
        const names = node.declarations.flatMap(({ id, end }) => named(targetsOf(id), end))
        declare(node, names, path)
        break
      }
      case 'FunctionDeclaration':
        if (node.id) declare(node, named([node.id], 0), path)
        break
      case 'ClassDeclaration':
        if (node.id) declare(node, named([node.id], node.end), path)
        break
      case 'ImportDeclaration': {
        const names = node.specifiers.map(({ local }) => local)
        declare(node, named(names, 0), path)
        break
      }
      case 'FunctionExpression':
      case 'ClassExpression':
        declareLocal(node, targetsOf(node.id))
        break
      case 'CatchClause':
        declareLocal(node, targetsOf(node.param))
        break
      case 'MetaProperty':
        if (node.meta.name === 'import') scope.moduleSyntax.push(node)
        break
      case 'ImportExpression':
        scope.moduleSyntax.push(node)
    }
  })

  for (const [node, { scopes, ...how }] of uses) {
    if (scopes.some((owner) => locals.get(owner)?.has(node.name))) continue
    scope.references.push({ node, shorthand: shorthands.has(node.start), ...how })
  }
  return scope
}

function named(identifiers: Identifier[], readyAt: number): Declaration['names'] {
  return identifiers.map(({ name }) => ({ name, readyAt }))
}

function assignedBy(node: AnyNode): Identifier[] {
  if (node.type === 'UpdateExpression') return targetsOf(node.argument)
  const assigns =
    node.type === 'AssignmentExpression' || node.type === 'ForInStatement' || node.type === 'ForOfStatement'
  return assigns ? targetsOf(node.left) : []
}
