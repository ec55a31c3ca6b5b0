import { compile, type Runnable } from '../compile/compile.ts'
import { annotate } from '../compile/rewrite/annotate.ts'
import type { SourceCell } from '../program.ts'

/** Compiles a job's cells while it waits for a runner. Cells with errors, or that need esbuild, are left to the runner. */
export function compileAhead(cells: SourceCell[]): Runnable | undefined {
  try {
    const compiled = compile(cells, { lower: giveUp, annotate })
    if ('diagnostics' in compiled) return undefined
    const { code, specifiers, kit, names } = compiled
    return { code, specifiers, kit, names }
  } catch {
    return undefined
  }
}

function giveUp(): never {
  throw new Error('This cell needs the full compiler.')
}
