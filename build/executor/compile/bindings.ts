import type { Declaration, Scope } from './scope.ts'

/** One name of the lesson's scope. */
export interface Binding {
  /** In order; a cell may have several if they are `var`s. */
  declarations: { cell: number; declaration: Declaration; readyAt: number }[]
  /**
   * Its declarations become assignments to one `let`. Every other name keeps the declaration that the author wrote,
   * and with it the speed and the errors of a module.
   */
  rebound: boolean
  /** It is the kit's or a global until the lesson's first declaration of it. */
  ambient: boolean
  /** A cell above its first declaration names it. */
  foreseen?: boolean
}

export type Bindings = Map<string, Binding>

export function findBindings(
  cells: { scope: Scope; mustThrow?: boolean }[],
  isAmbient: (name: string) => boolean,
): Bindings {
  const bindings: Bindings = new Map()
  cells.forEach(({ scope }, cell) => {
    for (const declaration of scope.declarations) {
      for (const { name, readyAt } of declaration.names) {
        const binding = bindings.get(name) ?? { declarations: [], rebound: false, ambient: false }
        binding.declarations.push({ cell, declaration, readyAt })
        bindings.set(name, binding)
      }
    }
  })

  function rebind(binding: Binding | undefined): void {
    if (!binding || binding.rebound) return
    binding.rebound = true
    // A statement is rewritten whole, so the names that share one with this name go along.
    for (const { declaration } of binding.declarations) {
      for (const { name } of declaration.names) rebind(bindings.get(name))
    }
  }

  cells.forEach(({ scope }, cell) => {
    for (const { node } of scope.references) {
      const binding = bindings.get(node.name)
      if (binding && precedes(binding, cell, node.start) && isAmbient(node.name)) binding.ambient = true
      if (binding && cell < (binding.declarations[0]?.cell ?? 0)) binding.foreseen = true
    }
  })
  for (const binding of bindings.values()) {
    const homes = new Set(binding.declarations.map(({ cell }) => cell))
    // A cell that must throw runs in a `try` block, which would keep its declarations to itself.
    if (binding.ambient || homes.size > 1 || [...homes].some((cell) => cells[cell]?.mustThrow)) rebind(binding)
  }
  return bindings
}

/** Whether an offset in a cell comes before the name is first given a value. */
export function precedes({ declarations: [first] }: Binding, cell: number, offset: number): boolean {
  return first !== undefined && (cell < first.cell || (cell === first.cell && offset < first.readyAt))
}

/** The declaration that code in `cell` was written against. */
export function declarationFor({ declarations }: Binding, cell: number): Declaration['node'] | undefined {
  return (declarations.findLast((entry) => entry.cell <= cell) ?? declarations[0])?.declaration.node
}
