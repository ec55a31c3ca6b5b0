// What the code says about a cached cell that is to be kept in a browser, where no debugger can look into closures.
import type { Plan } from '../../cached/plan.ts'
import { redeclarable } from '../../cached/redeclarable.ts'
import { findBindings } from '../../compile/analysis/bindings.ts'
import type { Reference } from '../../compile/analysis/scope.ts'
import type { ParsedCell } from '../../compile/compile.ts'
import type { OffLimits } from '../messages.ts'

export interface KeepPlan extends Plan {
  /** The names that the cell mentions, and those that the cells below do. */
  mentions: string[]
  mentionsBelow: string[]
  /** For each function and class that closes over the lesson's scope alone, the names that it mentions. */
  functions: Map<string, string[]>
  imported: Set<string>
  importsBelow: boolean
  /** All in the lesson's code that could name a property. */
  words: string[]
}

const word = /[\p{ID_Start}$_][\p{ID_Continue}$]*/gu

const namesOf = (references: Reference[]): string[] => references.map(({ node }) => node.name)

/** Whether the cells below stay clear of all that skipping the cell would leave wrong. */
export function avoids({ mentionsBelow, importsBelow }: KeepPlan, { names, imports }: OffLimits): boolean {
  return !(imports && importsBelow) && !mentionsBelow.some((name) => names.includes(name))
}

/** Nothing, if the code does not show all that the cell can reach. */
export function keepPlanOf(cells: ParsedCell[], plan: Plan): KeepPlan | undefined {
  const [upTo, below] = [cells.slice(0, plan.cell + 1), cells.slice(plan.cell + 1)]
  const bindings = findBindings(cells)
  const references = cells.flatMap(({ scope }) => scope.references)
  const loads = ({ scope }: ParsedCell): boolean => scope.moduleSyntax.some(({ type }) => type === 'ImportExpression')
  const isUnclear = namesOf(references).some((name) => name === 'eval' || name === 'Proxy')
  if (isUnclear || upTo.some(loads)) return undefined

  const written = new Set(namesOf(references.filter(({ writes }) => writes)))
  const functions = upTo.flatMap((cell) =>
    [...redeclarable(cell, written)].flatMap((name): [string, string[]][] => {
      const [definition, ...others] = bindings.get(name)?.definitions ?? []
      if (!definition || others.length > 0) return []
      const { start, end } = definition.declaration.node
      return [[name, namesOf(cell.scope.references.filter(({ node }) => node.start >= start && node.end <= end))]]
    }),
  )
  return {
    ...plan,
    mentions: namesOf(upTo.at(-1)?.scope.references ?? []),
    mentionsBelow: namesOf(below.flatMap(({ scope }) => scope.references)),
    functions: new Map(functions),
    imported: new Set(
      [...bindings].flatMap(([name, { definitions }]) => (definitions.some(({ from }) => from) ? name : [])),
    ),
    importsBelow: below.some((cell) => loads(cell) || cell.scope.declarations.some(({ kind }) => kind === 'import')),
    words: [...new Set(cells.flatMap(({ javascript }) => javascript.code.match(word) ?? []))],
  }
}
