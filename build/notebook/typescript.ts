// Finds places in cells for edits that must leave the rest as the author typed it. The executor's parsers cannot: they
// give offsets only after types are erased, and nothing for an imported notebook's cell that has a syntax error.
import type { SyntaxNode } from '@lezer/common'
import { parser } from '@lezer/javascript'

export function parseTypeScript(code: string): SyntaxNode {
  return parser.configure({ dialect: 'ts' }).parse(code).topNode
}

export function childrenOf(node: SyntaxNode): SyntaxNode[] {
  const children: SyntaxNode[] = []
  for (let child = node.firstChild; child; child = child.nextSibling) children.push(child)
  return children
}

/** The nodes of some types below `top`, in order. */
export function findAll(top: SyntaxNode, ...types: string[]): SyntaxNode[] {
  const found: SyntaxNode[] = []
  top.cursor().iterate(({ name, node }) => {
    if (types.includes(name)) found.push(node)
  })
  return found
}

export interface Specifier {
  text: string
  /** Its string literal. */
  node: SyntaxNode
  onlyTypes: boolean
}

/** The modules that `code` names in imports and exports. */
export function specifiersIn(code: string, top: SyntaxNode = parseTypeScript(code)): Specifier[] {
  return findAll(top, 'ImportDeclaration', 'ExportDeclaration', 'DynamicImport').flatMap((statement) => {
    const node = statement.getChild('String')
    const isSource = statement.name !== 'ExportDeclaration' || statement.getChild('from')
    return node && isSource
      ? { text: code.slice(node.from + 1, node.to - 1), node, onlyTypes: statement.getChild('type') !== null }
      : []
  })
}
