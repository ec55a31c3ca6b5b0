import type { AnyNode, Identifier } from 'acorn'

/** The names that a declaration or an assignment writes: `a` and `c` in `{ a, b: [c = 1] }`. */
export function targetsOf(pattern: AnyNode | null | undefined): Identifier[] {
  switch (pattern?.type) {
    case 'Identifier':
      return [pattern]
    case 'ObjectPattern':
      return pattern.properties.flatMap((property) =>
        targetsOf(property.type === 'Property' ? property.value : property),
      )
    case 'ArrayPattern':
      return pattern.elements.flatMap(targetsOf)
    case 'RestElement':
      return targetsOf(pattern.argument)
    case 'AssignmentPattern':
      return targetsOf(pattern.left)
    case 'ParenthesizedExpression':
      return targetsOf(pattern.expression)
    default:
      return []
  }
}

/** The names that a node assigns to: `a` in `a++`, `[a] = b` and `for (a of b)`. */
export function assignedBy(node: AnyNode): Identifier[] {
  if (node.type === 'UpdateExpression') return targetsOf(node.argument)
  const assigns =
    node.type === 'AssignmentExpression' || node.type === 'ForInStatement' || node.type === 'ForOfStatement'
  return assigns ? targetsOf(node.left) : []
}
