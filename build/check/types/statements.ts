import { type Node, type SourceFile, SyntaxKind } from 'typescript/ast'
import { findNames } from './names.ts'
import { childOf } from './syntax.ts'

/**
 * The statements of a cell that later cells are typed after. `known` are the names that earlier cells declared.
 *
 * Of a cell that must throw only declarations and changes to known variables stay, since the compiler would take all
 * that follows a throw for dead code.
 */
export function statementsOf(tree: SourceFile, mustThrow: boolean, known: Set<string>): Node[] {
  const statements = tree.statements.filter(({ kind }) => kind !== SyntaxKind.ExportDeclaration)
  if (!mustThrow) return statements
  const thrower = statements.find(({ kind }) => kind === SyntaxKind.ThrowStatement) ?? statements.at(-1)
  return statements.filter((statement) => {
    const { declared, uses } = findNames(tree, [statement])
    const mayFinish = statement.pos < (thrower?.pos ?? 0)
    if (declared.length === 0) return mayFinish && isChange(statement) && known.has(uses[0]?.node.text ?? '')
    const replaces =
      statement.kind === SyntaxKind.VariableStatement && declared.every(({ node }) => known.has(node.text))
    return mayFinish || !replaces
  })
}

/** Such as `total = 1` or `list.push(1)`. */
function isChange(statement: Node): boolean {
  const expression = statement.kind === SyntaxKind.ExpressionStatement ? childOf(statement, 'expression') : undefined
  if (expression?.kind !== SyntaxKind.CallExpression) return expression?.kind === SyntaxKind.BinaryExpression
  return childOf(expression, 'expression')?.kind === SyntaxKind.PropertyAccessExpression
}
