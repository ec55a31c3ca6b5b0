import { type Program, parse } from 'acorn'
import { ancestor } from 'acorn-walk'
import { analyse, type Reference } from '../../../compile/analysis/scope.ts'
import { RUNTIME } from '../../../compile/runtime.ts'

export interface FreeVariables {
  references: { name: string; member?: string }[]
  /** It is an arrow function that uses the `this` around it. */
  capturesThis: boolean
}

const known = new Map<string, FreeVariables | undefined>()

/** What a function's source uses of the scopes around it. Nothing if it has no source to parse, as native code has not. */
export function freeVariablesOf(source: string): FreeVariables | undefined {
  if (!known.has(source)) {
    // A method's source is no expression.
    const tree = parsed(`(${source})`) ?? parsed(`({${source}})`)
    const references = tree
      ? analyse(tree).references.filter(({ node }) => !node.name.startsWith(RUNTIME) && node.name !== 'arguments')
      : []
    known.set(source, tree && { references: distinct(references), capturesThis: capturesThis(tree) })
  }
  return known.get(source)
}

function parsed(code: string): Program | undefined {
  try {
    return parse(code, { ecmaVersion: 'latest', allowSuperOutsideMethod: true, checkPrivateFields: false })
  } catch {
    return undefined
  }
}

function distinct(references: Reference[]): FreeVariables['references'] {
  return [...new Map(references.map(({ node: { name }, member }) => [`${name}.${member}`, { name, member }])).values()]
}

function capturesThis(tree: Program): boolean {
  let found = false
  ancestor(tree, {
    ThisExpression(_node, _state, ancestors) {
      found ||= !ancestors.some(({ type }) => /^(?:Function|ClassBody)/.test(type))
    },
  })
  return found
}
