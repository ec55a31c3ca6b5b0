// How the names of several cells relate, since a lesson is one scope in which a later cell may declare a name again.
import { isAmbient } from '../../kit/api.ts'
import type { Declaration, DeclaredName } from './declarations.ts'
import type { Scope } from './scope.ts'

/** One cell's declaration of a name. */
export interface Definition extends DeclaredName {
  cell: number
  declaration: Declaration
}

/** One name of the lesson's scope. */
export interface Binding {
  /** In order; a cell may have several if they are `var`s. */
  definitions: [Definition, ...Definition[]]
  /**
   * Its declarations become assignments to one `let`. Every other name keeps the declaration that the author wrote,
   * and with it the speed and the errors of a module.
   */
  rebound: boolean
  /** It is the kit's or a global until the lesson's first declaration of it. */
  ambient?: boolean
  /** A cell above its first declaration refers to it. */
  usedAbove?: boolean
}

export type Bindings = Map<string, Binding>

export function findBindings(cells: { scope: Scope; mustThrow?: boolean }[]): Bindings {
  const bindings: Bindings = new Map()
  cells.forEach(({ scope }, cell) => {
    for (const declaration of scope.declarations) {
      for (const declared of declaration.names) {
        const definition = { cell, declaration, ...declared }
        const binding = bindings.get(declared.name)
        if (binding) binding.definitions.push(definition)
        else bindings.set(declared.name, { definitions: [definition], rebound: false })
      }
    }
  })
  cells.forEach(({ scope }, cell) => {
    for (const { node } of scope.references) {
      const binding = bindings.get(node.name)
      if (!binding || isReady(binding.definitions[0], cell, node.start)) continue
      if (isAmbient(node.name)) binding.ambient = true
      if (cell < binding.definitions[0].cell) binding.usedAbove = true
    }
  })
  // A cell that must throw runs in a `try` block, which would keep its declarations to itself.
  const needsLet = ({ ambient, definitions }: Binding): boolean =>
    ambient || definitions.some(({ cell }) => cell !== definitions[0].cell || cells[cell]?.mustThrow)
  const rebound = [...bindings].flatMap(([name, binding]) => (needsLet(binding) ? name : []))
  const declarations = cells.flatMap(({ scope }) => scope.declarations)
  const names = withSiblings(new Set(rebound), declarations)
  for (const [name, binding] of bindings) binding.rebound = names.has(name)
  return bindings
}

/** Adds to `names` all that share a declaration with one of them, since a declaration is rewritten whole. */
export function withSiblings(names: Set<string>, declarations: { names: { name: string }[] }[]): Set<string> {
  const shared = declarations.filter((declaration) => declaration.names.length > 1)
  // A loop over a Set also visits what is added to it meanwhile.
  for (const wanted of names) {
    for (const { names: siblings } of shared) {
      if (siblings.some(({ name }) => name === wanted)) for (const { name } of siblings) names.add(name)
    }
  }
  return names
}

/** Whether a declaration has given its name a value by an offset in a cell. */
export function isReady(declared: { cell: number; readyAt: number }, cell: number, offset: number): boolean {
  return declared.cell < cell || (declared.cell === cell && declared.readyAt <= offset)
}

/** The declaration that code in `cell` was written against. */
export function declarationFor({ definitions }: Binding, cell: number): Declaration {
  return (definitions.findLast((definition) => definition.cell <= cell) ?? definitions[0]).declaration
}
