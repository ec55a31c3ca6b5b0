// What a statement declares and uses, by TypeScript's rules of scope. The analysis in `executor/compile` cannot serve,
// since it sees a cell without its types, and they declare and use names too: `interface Row`, `<T>`, `typeof rows`.
import * as ts from 'typescript/ast'

/** A name can mean a value and a type at once. Namespaces count as both. */
export type Space = 'value' | 'type'

export interface Declared {
  node: ts.Identifier
  scope: ts.Node
  spaces: Space[]
  /** The offset from which it has its value, unless it is hoisted. */
  readyAt?: number
}

export interface Use {
  node: ts.Identifier
  cell: number
  space: Space
  /** In a function that need not run where it stands. */
  deferred: boolean
}

/** A top-level statement, with the names that it declares and uses in the lesson's scope. */
export interface Statement {
  node: ts.Node
  declared: Declared[]
  uses: Use[]
}

export function analyseStatement(statement: ts.Node, cell: number): Statement {
  const identifiers = identifiersIn(statement)
  const declarations = identifiers.flatMap((node) => declarationOf(node) ?? [])
  const locals = declarations.filter(({ scope }) => !ts.isSourceFile(scope))
  const uses = identifiers.filter(isReference).flatMap((node): Use[] => {
    const space = spaceOf(node)
    const ancestors = ancestorsOf(node)
    const visible = locals.filter(({ scope, spaces }) => spaces.includes(space) && ancestors.has(scope))
    if (visible.some((local) => local.node.text === node.text)) return []
    return [{ node, cell, space, deferred: isDeferred([...ancestors]) }]
  })
  return { node: statement, declared: declarations.filter(({ scope }) => ts.isSourceFile(scope)), uses }
}

/** Whether a node is in one of its parent's fields, whatever kind the parent is. */
export function isField(node: ts.Node, field: 'name' | 'propertyName' | 'label' | 'qualifier'): boolean {
  return Reflect.get(node.parent, field) === node
}

/** Without recursion, which a long chain of `+` would overflow. */
function identifiersIn(root: ts.Node): ts.Identifier[] {
  const nodes = [root]
  for (const node of nodes) node.forEachChild((child) => void nodes.push(child))
  return nodes.filter(ts.isIdentifier).sort((a, b) => a.end - b.end)
}

/** The innermost first. */
function ancestorsOf(node: ts.Node): Set<ts.Node> {
  const ancestors = new Set<ts.Node>()
  for (let outer = node.parent; outer; outer = outer.parent) ancestors.add(outer)
  return ancestors
}

/** What an identifier declares, if it is the name in a declaration. */
function declarationOf(node: ts.Identifier): Declared | undefined {
  if (!isField(node, 'name')) return undefined
  const { parent } = node
  const both: Space[] = ['value', 'type']
  const inScope = (scope: ts.Node, spaces: Space[], readyAt?: number): Declared => ({ node, scope, spaces, readyAt })
  const inBlock = (spaces: Space[], readyAt?: number): Declared => inScope(around(parent, isBlock), spaces, readyAt)
  if (ts.isVariableOrParameterDeclaration(parent) || ts.isBindingElement(parent)) {
    const { parent: owner, end } = around(node, ts.isVariableOrParameterDeclaration)
    if (!ts.isVariableDeclarationList(owner)) return inScope(owner, ['value'])
    return inScope(around(owner, owner.flags & ts.NodeFlags.BlockScoped ? isBlock : isBody), ['value'], end)
  }
  if (ts.isTypeParameterDeclaration(parent)) {
    const owner = ts.isInferTypeNode(parent.parent) ? around(parent, ts.isConditionalTypeNode) : parent.parent
    return inScope(owner, ['type'])
  }
  if (ts.isFunctionExpression(parent)) return inScope(parent, ['value'])
  if (ts.isClassExpression(parent)) return inScope(parent, both)
  if (ts.isEnumMember(parent)) return inScope(parent.parent, ['value'])
  if (ts.isFunctionDeclaration(parent)) return inBlock(['value'])
  if (ts.isInterfaceDeclaration(parent) || ts.isTypeAliasDeclaration(parent)) return inBlock(['type'])
  // A class may extend an earlier cell's class of the same name.
  if (ts.isClassDeclaration(parent)) return inBlock(both, parent.members.pos)
  const isNamespace = ts.isModuleDeclaration(parent) && node.text !== 'global'
  if (isNamespace || ts.isEnumDeclaration(parent)) return inBlock(both, parent.pos)
  const imports = [ts.isImportClause, ts.isImportSpecifier, ts.isNamespaceImport, ts.isImportEqualsDeclaration]
  return imports.some((is) => is(parent)) ? inBlock(both) : undefined
}

/** The nearest ancestor that passes the test, or else the file. */
function around(node: ts.Node, test: (outer: ts.Node) => boolean): ts.Node {
  return ts.findAncestor(node.parent, test) ?? node.getSourceFile()
}

/** The scope of a `let`. */
function isBlock(node: ts.Node): boolean {
  const isLoop = ts.isForStatement(node) || ts.isForInStatement(node) || ts.isForOfStatement(node)
  return isLoop || ts.isBlock(node) || ts.isCaseBlock(node) || ts.isModuleBlock(node) || ts.isModuleDeclaration(node)
}

/** The scope of a `var`. */
function isBody(node: ts.Node): boolean {
  return ts.isFunctionLike(node) || ts.isModuleBlock(node) || ts.isClassStaticBlockDeclaration(node)
}

/** Whether an identifier refers to something in scope, unlike the name of a declaration, a property or a label. */
function isReference(node: ts.Node): boolean {
  const { parent } = node
  if (ts.isShorthandPropertyAssignment(parent)) return true
  if (ts.isQualifiedName(parent)) return parent.left === node && isReference(parent)
  return !(['name', 'propertyName', 'label', 'qualifier'] as const).some((field) => isField(node, field))
}

function spaceOf({ parent }: ts.Node): Space {
  if (ts.isPropertyAccessOrQualifiedName(parent)) return spaceOf(parent)
  if (!ts.isExpressionWithTypeArguments(parent)) return ts.isTypeReferenceNode(parent) ? 'type' : 'value'
  const clause = parent.parent
  if (!ts.isHeritageClause(clause)) return 'value'
  return clause.token === ts.SyntaxKind.ImplementsKeyword || ts.isInterfaceDeclaration(clause.parent) ? 'type' : 'value'
}

/** A function that is handed to a call, as in `data.filter(…)`, is taken to run there and then. */
function isDeferred(ancestors: ts.Node[]): boolean {
  const waits = (node: ts.Node): boolean => ts.isFunctionLike(node) || ts.isPropertyDeclaration(node)
  const outermost = ancestors.findLast((node) => waits(node) || ts.isCallOrNewExpression(node))
  return outermost !== undefined && waits(outermost)
}
