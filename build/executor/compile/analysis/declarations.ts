import type {
  AnyNode,
  ClassDeclaration,
  FunctionDeclaration,
  Identifier,
  ImportDeclaration,
  VariableDeclaration,
} from 'acorn'
import { type Import, importsOf } from './imports.ts'
import { targetsOf } from './patterns.ts'

export interface DeclaredName {
  name: string
  /** The offset in the cell from which the name has its value. It is 0 for what is hoisted. */
  readyAt: number
  from?: Import
}

/** A statement that declares names. */
export interface Declaration {
  node: VariableDeclaration | FunctionDeclaration | ClassDeclaration | ImportDeclaration
  parent: AnyNode
  kind: VariableDeclaration['kind'] | 'function' | 'class' | 'import'
  names: DeclaredName[]
}

export function declarationOf(node: AnyNode, parent: AnyNode): Declaration | undefined {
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
      return { node, parent, kind: 'import', names: importsOf(node).map((entry) => ({ readyAt: 0, ...entry })) }
    default:
      return undefined
  }
}

/** The names that a node declares for its own inside: parameters, and the name of a function or class expression. */
export function innerNamesOf(node: AnyNode): Identifier[] {
  if (node.type === 'CatchClause') return targetsOf(node.param)
  const own = node.type === 'FunctionExpression' || node.type === 'ClassExpression' ? targetsOf(node.id) : []
  return 'params' in node ? [...own, ...node.params.flatMap(targetsOf)] : own
}
