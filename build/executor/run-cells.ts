import { type Compiled, type CompileOptions, compile, type Runnable } from './compile/compile.ts'
import type { Execution, Main } from './execution.ts'
import type { Run, SourceCell } from './program.ts'

/** How a host turns cells into a function. An export has no need of one, since its cells are compiled already. */
export interface Evaluator extends Pick<CompileOptions, 'lower' | 'exposeVariables' | 'annotate' | 'transform'> {
  /** Loads the modules and the drawing code that the cells will want. */
  prepare?(runnable: Runnable): Promise<void>
  evaluate(code: string): Main
}

/** Compiles cells and runs them. With `precompiled`, they are compiled here only if a stack trace must be mapped. */
export async function runCells(
  execution: Execution,
  cells: SourceCell[],
  { prepare, evaluate, ...options }: Evaluator,
  precompiled?: Runnable,
): Promise<Run> {
  let own: ReturnType<typeof compile> | undefined
  const compileHere = (): ReturnType<typeof compile> => (own ??= compile(cells, options))
  const compiled = precompiled ?? compileHere()
  if ('diagnostics' in compiled) return { recording: { cells: [] }, diagnostics: compiled.diagnostics }
  await prepare?.(compiled)
  return await execution.run((runtime) => evaluate(compiled.code).call(undefined, runtime), {
    names: compiled.names,
    locate: (position) => (compileHere() as Partial<Compiled>).locate?.(position),
  })
}
