// The scope analysis of `executor/compile` for TypeScript's own tree. It cannot serve here, since it sees a cell without
// its types, and they declare and use names too: `interface Row`, `<T>`, `typeof rows`.
import { type Identifier, type Node, type SourceFile, SyntaxKind } from 'typescript/ast'
import { Locals } from '../../executor/compile/analysis/locals.ts'
import { ancestorsOf, childOf, declarationOf, isFunction, type Space } from './syntax.ts'

/** An identifier in a cell, in the top-level `statement`. */
export interface Mention {
  node: Identifier
  statement: Node
}

/** A name that a cell puts into the lesson's scope. `readyAt` is the offset from which it has its value. */
export interface Declared extends Mention {
  spaces: Space[]
  readyAt: number
}

/** A use of a name that no inner scope declares. */
export interface Use extends Mention {
  space: Space
  /** In a function that need not run where it stands. */
  deferred: boolean
}

export interface Names {
  declared: Declared[]
  uses: Use[]
}

export function findNames(tree: SourceFile, statements: readonly Node[]): Names {
  const declared: Declared[] = []
  const candidates: Mention[] = []
  const locals = new Locals<Node>()
  for (const statement of statements) {
    for (const node of identifiersIn(statement)) {
      const declaration = declarationOf(node)
      if (!declaration) {
        if (!isLabel(node)) candidates.push({ node, statement })
        continue
      }
      const { scope, spaces, readyAt } = declaration
      if (scope === tree) declared.push({ node, statement, spaces, readyAt })
      else for (const space of spaces) locals.declare(scope, `${space} ${node.text}`)
    }
  }
  const uses = candidates.flatMap((mention): Use[] => {
    const [space, ancestors] = [spaceOf(mention.node), ancestorsOf(mention.node)]
    if (locals.shadows(`${space} ${mention.node.text}`, ancestors)) return []
    return [{ ...mention, space, deferred: isDeferred(ancestors) }]
  })
  return { declared, uses }
}

function identifiersIn(root: Node): Identifier[] {
  const found: Identifier[] = []
  const pending = [root]
  for (let node = pending.pop(); node; node = pending.pop()) {
    if (node.kind === SyntaxKind.Identifier) found.push(node as Identifier)
    else node.forEachChild((child) => void pending.push(child))
  }
  return found.sort((a, b) => a.end - b.end)
}

/** Whether an identifier names a property, a label or the like, and so nothing in scope. */
function isLabel(node: Node): boolean {
  const { parent } = node
  if (parent.kind === SyntaxKind.ShorthandPropertyAssignment) return false
  if (parent.kind === SyntaxKind.QualifiedName) return childOf(parent, 'right') === node || isLabel(parent)
  return (['name', 'propertyName', 'label', 'qualifier'] as const).some((field) => childOf(parent, field) === node)
}

function spaceOf({ parent }: Node): Space {
  switch (parent.kind) {
    case SyntaxKind.QualifiedName:
    case SyntaxKind.PropertyAccessExpression:
      return spaceOf(parent)
    case SyntaxKind.TypeReference:
      return 'type'
    case SyntaxKind.ExpressionWithTypeArguments: {
      const clause = parent.parent as Node & { token?: SyntaxKind }
      const isType =
        clause.token === SyntaxKind.ImplementsKeyword || clause.parent?.kind === SyntaxKind.InterfaceDeclaration
      return isType ? 'type' : 'value'
    }
    default:
      return 'value'
  }
}

/** A function that is handed to a call, as in `data.filter(…)`, is taken to run there and then. */
function isDeferred(ancestors: Node[]): boolean {
  const isCall = ({ kind }: Node): boolean => kind === SyntaxKind.CallExpression || kind === SyntaxKind.NewExpression
  const waits = (node: Node): boolean => isFunction(node) || node.kind === SyntaxKind.PropertyDeclaration
  const outermost = ancestors.findLast((node) => waits(node) || isCall(node))
  return outermost !== undefined && !isCall(outermost)
}
