// The names that one node of the AST declares or assigns.
import type * as acorn from 'acorn'

export interface DeclaredName {
  name: string
  /** The offset in the cell from which the name has its value. It is 0 for what is hoisted. */
  readyAt: number
  /** Where it is imported from. `import * as name` has no `exported`. */
  from?: { source: string; exported?: string; inBraces: boolean }
}

/** A statement that declares names. */
export interface Declaration {
  node: acorn.VariableDeclaration | acorn.FunctionDeclaration | acorn.ClassDeclaration | acorn.ImportDeclaration
  parent: acorn.AnyNode
  kind: acorn.VariableDeclaration['kind'] | 'function' | 'class' | 'import'
  names: DeclaredName[]
}

export function declarationOf(node: acorn.AnyNode, parent: acorn.AnyNode): Declaration | undefined {
  switch (node.type) {
    case 'VariableDeclaration': {
      const names = node.declarations.flatMap(({ id, end }) =>
        targetsOf(id).map(({ name }) => ({ name, readyAt: end })),
      )
      return { node, parent, kind: node.kind, names }
    }
    case 'FunctionDeclaration':
      return node.id ? { node, parent, kind: 'function', names: [{ name: node.id.name, readyAt: 0 }] } : undefined
    case 'ClassDeclaration':
      return node.id ? { node, parent, kind: 'class', names: [{ name: node.id.name, readyAt: node.end }] } : undefined
    case 'ImportDeclaration':
      return { node, parent, kind: 'import', names: importsOf(node) }
    default:
      return undefined
  }
}

function importsOf({ specifiers, source }: acorn.ImportDeclaration): DeclaredName[] {
  return specifiers.map((entry) => {
    const from: DeclaredName['from'] = { source: String(source.value), inBraces: entry.type === 'ImportSpecifier' }
    if (entry.type === 'ImportDefaultSpecifier') from.exported = 'default'
    if (entry.type === 'ImportSpecifier')
      from.exported = entry.imported.type === 'Identifier' ? entry.imported.name : String(entry.imported.value)
    return { name: entry.local.name, readyAt: 0, from }
  })
}

/** The names that a node declares for its own inside: parameters, and the name of a function or class expression. */
export function innerNamesOf(node: acorn.AnyNode): acorn.Identifier[] {
  if (node.type === 'CatchClause') return targetsOf(node.param)
  const own = node.type === 'FunctionExpression' || node.type === 'ClassExpression' ? targetsOf(node.id) : []
  return 'params' in node ? [...own, ...node.params.flatMap(targetsOf)] : own
}

/** The names that a node assigns to: `a` in `a++`, `[a] = b` and `for (a of b)`. */
export function assignedBy(node: acorn.AnyNode): acorn.Identifier[] {
  if (node.type === 'UpdateExpression') return targetsOf(node.argument)
  const isLoop = node.type === 'ForInStatement' || node.type === 'ForOfStatement'
  return isLoop || node.type === 'AssignmentExpression' ? targetsOf(node.left) : []
}

/** The names that a pattern writes: `a` and `c` in `{ a, b: [c = 1] }`. */
function targetsOf(pattern: acorn.AnyNode | null | undefined): acorn.Identifier[] {
  if (!pattern) return []
  if (pattern.type === 'ObjectPattern') return pattern.properties.flatMap(targetsOf)
  if (pattern.type === 'ArrayPattern') return pattern.elements.flatMap(targetsOf)
  if (pattern.type === 'Property') return targetsOf(pattern.value)
  if (pattern.type === 'RestElement') return targetsOf(pattern.argument)
  if (pattern.type === 'AssignmentPattern') return targetsOf(pattern.left)
  if (pattern.type === 'ParenthesizedExpression') return targetsOf(pattern.expression)
  return pattern.type === 'Identifier' ? [pattern] : []
}
