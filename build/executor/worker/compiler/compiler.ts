// The part of the worker that compiles cells. The published ones come compiled, so most readers never load it.
import { type Compiled, type CompileOptions, compile } from '../../compile/compile.ts'
import { annotateForReaders } from '../../compile/rewrite/watch.ts'
import type { RunDiagnostic, SourceCell } from '../../program.ts'
import { forReaders } from '../for-readers.ts'
import { engine } from './engine.ts'
import { lower } from './lowering.ts'

export { instrument } from '../instrument.ts'

/** A syntax error further down does not keep the cells above it from running. */
export function compileToSyntaxError(
  link: typeof engine,
  cells: SourceCell[],
  transform?: CompileOptions['transform'],
): { compiled?: Compiled; syntaxErrors: RunDiagnostic[] } {
  Object.assign(engine, link)
  const options = { ...forReaders, lower, transform, annotate: annotateForReaders }
  const whole = compile(cells, options)
  if (!('diagnostics' in whole)) return { compiled: whole, syntaxErrors: [] }
  const frame = whole.diagnostics[0]?.frames[0]
  if (!frame || !('cell' in frame) || frame.cell === 0) return { syntaxErrors: whole.diagnostics }
  return {
    compiled: compile(cells.slice(0, frame.cell), options) as Compiled,
    syntaxErrors: whole.diagnostics.slice(0, 1),
  }
}
