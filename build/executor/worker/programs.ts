// Turns cells into a function, once for all the runs of the same code.
import type { DebugInfo, Main } from '../execution.ts'
import type { RunDiagnostic, SourceCell } from '../program.ts'
import type { KeepPlan } from './cached/keep-plan.ts'
import type { Instrumented } from './instrument.ts'
import type { PublishedProgram, RunRequest, StoredCell } from './messages.ts'
import { halt, page, part, parts, storedCells } from './page.ts'
import { evaluateProgram } from './stack.ts'

export interface Program extends DebugInfo {
  /** The cells above the first syntax error. It is evaluated when first called, since that may throw too. */
  main: Main
  syntaxErrors: RunDiagnostic[]
  /** By cell, for the cached ones that run. */
  keepPlans?: Map<number, KeepPlan>
}

type Source = Pick<RunRequest, 'cells' | 'isPublished' | 'skipped'>

/** Enough for a cached cell that is run and skipped by turns, and an exercise. */
const mostPrograms = 4
const programs = new Map<string, Program>()

/** Once the compiler is there it is used, since it gives errors their columns too. */
export function programOf({ cells, isPublished, skipped }: Source): Program {
  const stored = skipped.map((cell) => storedCells.get(cell) as StoredCell)
  const published = isPublished && !parts.has('compiler') ? page.program : undefined
  const limits = stored.map(({ cell, kept, offLimits }) => [cell, kept.lost, kept.spent, offLimits])
  const key = published ? '' : JSON.stringify([cells, limits])
  const program = programs.get(key) ?? (published ? fromPublished(published) : compileHere(cells, stored))
  programs.delete(key)
  programs.set(key, program)
  for (const old of [...programs.keys()].slice(0, -mostPrograms)) programs.delete(old)
  return program
}

function fromPublished({ code, instrumented, names, lines }: PublishedProgram): Program {
  // Only the rewording of another engine's error looks at the code around it.
  const needsCompiler = (): never => halt({ type: 'lacks', part: 'compiler' })
  return {
    main: lazily(code, () => ({
      code: instrumented,
      original: (position) => position,
      siteAt: () => ({ find: needsCompiler, quote: needsCompiler }),
    })),
    names,
    locate(position) {
      const [cell, line] = lines[position.line - 1] ?? []
      return cell === undefined ? undefined : { cell, line }
    },
    syntaxErrors: [],
  }
}

function compileHere(cells: SourceCell[], stored: StoredCell[]): Program {
  const { compileToSyntaxError, instrument } = part('compiler') as typeof import('./compiler/compiler.ts')
  const cached = cells.some(({ isCached }) => isCached)
    ? (part('cached') as typeof import('./cached/cached.ts')).rewriter(stored)
    : undefined
  const { compiled, syntaxErrors } = compileToSyntaxError({ page, part, parts }, cells, cached?.transform)
  if (!compiled) return { main: async () => {}, names: [], locate: () => undefined, syntaxErrors }
  const { code, names, locate } = compiled
  return { main: lazily(code, () => instrument(code)), names, locate, syntaxErrors, keepPlans: cached?.keepPlans }
}

function lazily(code: string, instrument: () => Instrumented): Main {
  let main: Main | undefined
  return (runtime) => {
    main ??= evaluateProgram(code, instrument)
    return main(runtime)
  }
}
