import type { AnyNode, ArrowFunctionExpression, CallExpression } from 'acorn'
import type MagicString from 'magic-string'

export interface Claim {
  edits: MagicString
  /** The object that takes each operand, under the key `rank:code`. */
  variable: string
  /** The names that mean a global or a whole module, as `Math` and `d3` do. */
  libraries: Set<AnyNode>
  /** The functions that make claims of their own. */
  claimants: Map<AnyNode, unknown>
}

const comparisons = new Set(['<', '<=', '>', '>=', '==', '===', '!=', '!==', 'in', 'instanceof'])

/** For each method, the operator whose right side runs if a callback's result lets the search go on. */
const searches = new Map([
  ['every', '&&'],
  ['some', '||'],
])

/**
 * Wraps the telling parts of a condition in assignments, and says whether it had any. They stay where they are, so each is
 * evaluated when and as often as it was.
 */
export function noteOperands(condition: AnyNode, { edits, variable, libraries, claimants }: Claim): boolean {
  const slots: string[] = []

  function slotFor({ start, end }: AnyNode): string {
    const code = edits.original.slice(start, end).replace(/\s*\n\s*(?=[.)\]])|(?<=[([])\s*\n\s*/g, '')
    slots.push(`${variable}[${JSON.stringify(`${slots.length}:${code.replace(/\s+/g, ' ')}`)}]`)
    return slots.at(-1) as string
  }

  function note(node: AnyNode): void {
    if (node.type === 'ParenthesizedExpression') note(node.expression)
    else if (!saysItAll(node)) {
      const slot = slotFor(node)
      noteParts(node)
      edits.prependRight(node.start, `(${slot} = (`).appendLeft(node.end, '))')
    }
  }

  /** Of arithmetic and logic only the inputs are noted, and not each step. */
  function noteInputs(node: AnyNode): void {
    if (node.type === 'ParenthesizedExpression') noteInputs(node.expression)
    else if (/^(?:Binary|Logical|Unary|Conditional)/.test(node.type)) noteParts(node)
    else note(node)
  }

  function noteParts(node: AnyNode): void {
    switch (node.type) {
      case 'BinaryExpression':
      case 'LogicalExpression':
        for (const side of [node.left, node.right]) (comparisons.has(node.operator) ? note : noteInputs)(side)
        break
      case 'ConditionalExpression':
        for (const part of [node.test, node.consequent, node.alternate]) noteInputs(part)
        break
      case 'UnaryExpression':
        // These two take a reference, not a value.
        if (node.operator !== 'typeof' && node.operator !== 'delete') noteInputs(node.argument)
        break
      case 'MemberExpression':
        if (node.object.type === 'MemberExpression') noteParts(node.object)
        if (node.computed) noteInputs(node.property)
        break
      case 'CallExpression':
        noteCall(node)
        break
      case 'AwaitExpression':
        noteParts(node.argument)
        break
      case 'ChainExpression':
      case 'ParenthesizedExpression':
        noteParts(node.expression)
    }
  }

  function noteCall({ callee, arguments: given }: CallExpression): void {
    const method = callee.type === 'MemberExpression' && !callee.computed ? callee : undefined
    const root = method && rootOf(method.object)
    if (root && !libraries.has(root)) note(method.object)
    const goesOn = method?.property.type === 'Identifier' && searches.get(method.property.name)
    for (const each of given) {
      if (goesOn && each.type === 'ArrowFunctionExpression') noteSearch(each, goesOn)
      else noteInputs(each)
    }
  }

  /** Keeps the operands of the item that ends the search. A slot that holds `variable` itself is empty. */
  function noteSearch(callback: ArrowFunctionExpression, goesOn: string): void {
    const { body, params } = callback
    if (!callback.expression || callback.async || claimants.has(callback)) return
    const first = slots.length
    const names = params.flatMap((param) => (param.type === 'Identifier' ? `${slotFor(param)} = ${param.name}, ` : []))
    noteInputs(body)
    const clear = [...slots.slice(first), variable].join(' = ')
    edits.prependRight(body.start, `(${names.join('')}(${variable}.result = (`)
    edits.appendLeft(body.end, `)) ${goesOn} (${clear}), ${variable}.result)`)
  }

  noteParts(condition)
  return slots.length > 0
}

/** Whether showing its value would add nothing to its code, or it has no value of its own. */
function saysItAll(node: AnyNode): boolean {
  if (node.type === 'UnaryExpression') return saysItAll(node.argument)
  if (node.type === 'Identifier') return /^(?:undefined|NaN|Infinity)$/.test(node.name)
  if (node.type === 'TemplateLiteral') return node.expressions.length === 0
  if (node.type === 'ArrayExpression') return node.elements.every((each) => each?.type === 'Literal')
  return /Literal|Function|Class|Spread|Private/.test(node.type)
}

/** The `a` of `a.b.c`. V8's messages quote only such a path just as they would without our assignment. */
function rootOf(node: AnyNode): AnyNode | undefined {
  if (node.type === 'MemberExpression') return node.computed || node.optional ? undefined : rootOf(node.object)
  return node.type === 'Identifier' ? node : undefined
}
