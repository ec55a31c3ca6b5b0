import type { AnyNode, Class } from 'acorn'
import type { ParsedCell } from '../compile/compile.ts'

/**
 * The names of a cell's functions and classes whose declarations can be evaluated without the rest of it. They close
 * over the lesson's scope and nothing else. `written` are the names that are assigned to somewhere.
 */
export function redeclarable({ scope, mustThrow }: ParsedCell, written: Set<string>): Set<string> {
  const own = scope.declarations.flatMap(({ kind, names }) => (kind === 'import' ? [] : names.map(({ name }) => name)))
  const found = new Set<string>()
  const isAtHand = (name: string): boolean => found.has(name) || !(own.includes(name) || written.has(name))

  function consider(name: string, value: AnyNode | null | undefined): void {
    const isOnlyValue = !written.has(name) && own.indexOf(name) === own.lastIndexOf(name)
    if (!value || !isOnlyValue) return
    if (value.type.includes('Function') || (isClass(value) && hasNoEffects(value, isAtHand))) found.add(name)
  }

  for (const { node, parent } of scope.declarations) {
    // A cell that throws may not reach the others.
    if (node.type === 'FunctionDeclaration') consider(node.id.name, node)
    else if (mustThrow || !/^(?:Program|Export)/.test(parent.type)) continue
    else if (node.type === 'ClassDeclaration') consider(node.id.name, node)
    else if (node.type === 'VariableDeclaration') {
      for (const { id, init } of node.declarations)
        if (id.type === 'Identifier') consider(id.name, withoutParentheses(init))
    }
  }
  return found
}

export function withoutParentheses(node: AnyNode | null | undefined): AnyNode | null | undefined {
  return node?.type === 'ParenthesizedExpression' ? withoutParentheses(node.expression) : node
}

export const isClass = (node: AnyNode): node is AnyNode & Class => /^Class(?:Declaration|Expression)$/.test(node.type)

/** Static fields and blocks are left out when it is declared again, and the fields restored, which private ones cannot be. */
function hasNoEffects({ superClass, body }: Class, isAtHand: (name: string) => boolean): boolean {
  const isLookup = (node: AnyNode): boolean =>
    node.type === 'Identifier'
      ? isAtHand(node.name)
      : node.type === 'MemberExpression' && !node.computed && isLookup(node.object)
  const hasPlainMembers = body.body.every((member) => {
    if (member.type === 'StaticBlock') return true
    const isHiddenState =
      member.type === 'PropertyDefinition' && member.static && member.key.type === 'PrivateIdentifier'
    return !isHiddenState && (!member.computed || isLookup(member.key))
  })
  return hasPlainMembers && (!superClass || isLookup(superClass))
}
