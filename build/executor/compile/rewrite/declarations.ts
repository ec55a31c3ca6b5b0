import type { AnyNode, ClassDeclaration, FunctionDeclaration, VariableDeclaration, VariableDeclarator } from 'acorn'
import type MagicString from 'magic-string'
import { RUNTIME } from '../runtime.ts'

/** Turns `const a = 1` into `a = 1`, and `const [a] = b` into `void ([a] = b)`. `seen` are the cell's earlier names. */
export function assignVariables(
  edits: MagicString,
  node: VariableDeclaration,
  parent: AnyNode,
  seen: Set<string>,
): void {
  const keywordEnd = node.start + node.kind.length
  if ((parent.type === 'ForInStatement' || parent.type === 'ForOfStatement') && parent.left === node) {
    edits.remove(node.start, keywordEnd)
    return
  }
  const [first] = node.declarations as [VariableDeclarator]
  // A statement cannot start with a pattern.
  const close = first.id.type === 'Identifier' ? '' : ')'
  edits.update(node.start, first.start, close && 'void (')
  const topLevel = parent.type === 'Program' || parent.type === 'ExportNamedDeclaration'
  for (const declarator of node.declarations) {
    const { id, init, end } = declarator
    if (id.type !== 'Identifier' || !topLevel || seen.has(id.name)) continue
    if (init) forgetEarlierEnum(edits, declarator, id.name)
    else edits.appendLeft(end, ' = void 0')
  }
  const end = node.declarations.at(-1)?.end ?? node.end
  const inLoopHead = parent.type === 'ForStatement' && parent.init === node
  edits.appendLeft(end, inLoopHead || end < node.end ? close : `${close};`)
}

/** A lowered enum is `var E = (…)(E || {})`, which would add to an earlier cell's enum instead of replacing it. */
function forgetEarlierEnum(edits: MagicString, { init }: VariableDeclarator, name: string): void {
  if (init?.type !== 'CallExpression' || init.callee.type !== 'ParenthesizedExpression') return
  const [seed] = init.arguments
  if (seed && edits.original.slice(seed.start, seed.end) === `${name} || {}`) edits.update(seed.start, seed.end, '{}')
}

/** Turns `class A {}` into `A = class A {};`. */
export function assignClass(edits: MagicString, node: ClassDeclaration): void {
  const { id, superClass } = node
  // Inside the class its name means the new one, so an earlier one that it extends is read outside.
  const extendsEarlier = superClass?.type === 'Identifier' && superClass.name === id.name
  if (extendsEarlier) edits.update(superClass.start, superClass.end, `${RUNTIME}_base`)
  const opening = extendsEarlier ? `;var ${RUNTIME}_base = ${id.name};` : ';'
  edits.prependRight(node.start, `${opening}${id.name} = `).appendLeft(node.end, ';')
}

/** Turns `function f() {}` into `let f = function () {};`, which earlier cells cannot call ahead of time. */
export function assignFunction(edits: MagicString, node: FunctionDeclaration, keyword: string): void {
  // Without a name of its own, its recursive calls follow a later declaration as other callers do.
  edits.remove(node.id.start, node.id.end)
  edits.prependRight(node.start, `${keyword}${node.id.name} = `).appendLeft(node.end, ';')
}
