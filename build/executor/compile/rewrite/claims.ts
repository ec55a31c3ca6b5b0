import type { AnyNode, CallExpression, Function as FunctionNode, Program } from 'acorn'
import { ancestor } from 'acorn-walk'
import type { Reference, Scope } from '../analysis/scope.ts'
import { RUNTIME } from '../runtime.ts'
import { noteOperands } from './claim-operands.ts'
import type { Context } from './context.ts'

/**
 * Turns `claim(text, a < b)` into `claim(text, (o = {}, (o["0:a"] = a) < (o["1:b"] = b)), o)`, so that a false claim can
 * show its operands. `o` is a variable of the enclosing function, which keeps recursive and concurrent calls apart.
 */
export function explainClaims(tree: Program, scope: Scope, context: Context): void {
  const callees = new Set<AnyNode>(scope.references.flatMap((use) => (isKitsClaim(use, context) ? use.node : [])))
  if (callees.size === 0) return
  const { edits, bindings } = context
  const libraries = new Set<AnyNode>(
    scope.references.flatMap(({ node }) => {
      const definition = bindings.get(node.name)?.definitions[0]
      return !definition || (definition.from && !definition.from.inBraces) ? node : []
    }),
  )
  const variables = new Map<AnyNode, string[]>()

  function rewrite(call: CallExpression, _state: unknown, path: AnyNode[]): void {
    const [text, condition, ...others] = call.arguments
    if (!callees.has(call.callee) || text?.type === 'SpreadElement' || !condition || others.length > 0) return
    const variable = `${RUNTIME}_operands${call.start}`
    if (!noteOperands(condition, { edits, variable, libraries, claimants: variables })) return
    edits.prependRight(condition.start, `(${variable} = {}, `).appendLeft(condition.end, `), ${variable}`)
    const owner = path.findLast((outer) => 'params' in outer && outer.body.start <= call.start) ?? tree
    variables.set(owner, [...(variables.get(owner) ?? []), variable])
  }

  function declare(owner: FunctionNode): void {
    const names = variables.get(owner as AnyNode)
    const { body } = owner
    if (!names) return
    if (body.type === 'BlockStatement') edits.appendLeft(body.start + 1, `var ${names};`)
    else edits.prependRight(body.start, `{var ${names};return `).appendLeft(body.end, '}')
  }

  ancestor(tree, { CallExpression: rewrite, Function: declare })
  if (variables.has(tree)) edits.append(`\n;var ${variables.get(tree)}`)
}

function isKitsClaim({ node, deferred }: Reference, { bindings, cell }: Context): boolean {
  const definitions = bindings.get(node.name)?.definitions
  // A function may be called after a later cell has declared the name anew.
  const inForce = definitions?.filter((definition) => deferred || definition.cell <= cell) ?? []
  if (inForce.length === 0) return node.name === 'claim'
  return inForce.every(({ from }) => from?.source === 'showwork' && from.exported === 'claim')
}
