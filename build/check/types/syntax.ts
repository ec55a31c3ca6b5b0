// TypeScript's rules of scope, as far as they decide what a name in a cell means.
import { type Node, NodeFlags, SyntaxKind } from 'typescript/ast'

/** A name can mean a value and a type at once. Namespaces count as both. */
export type Space = 'value' | 'type'

export interface Declaration {
  scope: Node
  spaces: Space[]
  readyAt: number
}

type Field = 'name' | 'propertyName' | 'label' | 'qualifier' | 'right' | 'expression'

const both: Space[] = ['value', 'type']

export function childOf(node: Node, field: Field): Node | undefined {
  return (node as Node & Partial<Record<Field, Node>>)[field]
}

/** The innermost first. */
export function ancestorsOf(node: Node): Node[] {
  const ancestors: Node[] = []
  for (let outer = node.parent; outer; outer = outer.parent) ancestors.push(outer)
  return ancestors
}

export function isFunction(node: Node): boolean {
  return (node as Node & { parameters?: unknown }).parameters !== undefined
}

/** What an identifier declares, if it is the name in a declaration. */
export function declarationOf(name: Node): Declaration | undefined {
  const { parent } = name
  if (childOf(parent, 'name') !== name) return undefined
  const inBlock = (spaces: Space[], readyAt = 0): Declaration => ({ scope: around(parent, isBlock), spaces, readyAt })
  switch (parent.kind) {
    case SyntaxKind.VariableDeclaration:
    case SyntaxKind.BindingElement:
    case SyntaxKind.Parameter:
      return variable(
        around(name, ({ kind }) => kind === SyntaxKind.VariableDeclaration || kind === SyntaxKind.Parameter),
      )
    case SyntaxKind.TypeParameter: {
      const isInferred = parent.parent.kind === SyntaxKind.InferType
      const scope = isInferred ? around(parent, ({ kind }) => kind === SyntaxKind.ConditionalType) : parent.parent
      return { scope, spaces: ['type'], readyAt: 0 }
    }
    case SyntaxKind.FunctionExpression:
    case SyntaxKind.ClassExpression:
      return { scope: parent, spaces: parent.kind === SyntaxKind.ClassExpression ? both : ['value'], readyAt: 0 }
    case SyntaxKind.EnumMember:
      return { scope: parent.parent, spaces: ['value'], readyAt: 0 }
    case SyntaxKind.FunctionDeclaration:
      return inBlock(['value'])
    case SyntaxKind.InterfaceDeclaration:
    case SyntaxKind.TypeAliasDeclaration:
      return inBlock(['type'])
    case SyntaxKind.ModuleDeclaration:
      return name.getText() === 'global' ? undefined : inBlock(both, parent.pos)
    case SyntaxKind.ClassDeclaration:
      // It may extend an earlier cell's class of the same name.
      return inBlock(both, (parent as Node & { members: { pos: number } }).members.pos)
    case SyntaxKind.EnumDeclaration:
      return inBlock(both, parent.pos)
    case SyntaxKind.ImportClause:
    case SyntaxKind.ImportSpecifier:
    case SyntaxKind.NamespaceImport:
    case SyntaxKind.ImportEqualsDeclaration:
      return inBlock(both)
    default:
      return undefined
  }
}

function variable(declaration: Node): Declaration {
  const { parent, end } = declaration
  const spaces: Space[] = ['value']
  if (parent.kind !== SyntaxKind.VariableDeclarationList) return { scope: parent, spaces, readyAt: end }
  const isBody = (node: Node): boolean =>
    isFunction(node) || node.kind === SyntaxKind.ModuleBlock || node.kind === SyntaxKind.ClassStaticBlockDeclaration
  return { scope: around(parent, parent.flags & NodeFlags.BlockScoped ? isBlock : isBody), spaces, readyAt: end }
}

function isBlock({ kind }: Node): boolean {
  return (
    kind === SyntaxKind.Block ||
    kind === SyntaxKind.CaseBlock ||
    kind === SyntaxKind.ModuleBlock ||
    kind === SyntaxKind.ModuleDeclaration ||
    kind === SyntaxKind.ForStatement ||
    kind === SyntaxKind.ForInStatement ||
    kind === SyntaxKind.ForOfStatement
  )
}

/** The nearest ancestor that passes the test, or else the file. */
function around(node: Node, test: (outer: Node) => boolean): Node {
  let outer = node.parent
  while (outer.parent && !test(outer)) outer = outer.parent
  return outer
}
