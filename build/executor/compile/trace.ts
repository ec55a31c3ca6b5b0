import { originalPositionFor, type SourceMapInput, TraceMap } from '@jridgewell/trace-mapping'
import type MagicString from 'magic-string'
import type { Position } from '../program.ts'

/** From a position in generated code back to its source. */
export type Trace = (position: Position) => Position

/** The source map is made on first use, since only errors need it. */
export function tracer(map: () => SourceMapInput): Trace {
  let traced: TraceMap | undefined
  return (position) => {
    traced ??= new TraceMap(map())
    const { line, column } = originalPositionFor(traced, { line: position.line, column: position.column - 1 })
    return line === null ? { line: position.line, column: 1 } : { line, column: column + 1 }
  }
}

export function editTracer(edits: MagicString): Trace {
  return tracer(() => edits.generateDecodedMap({ hires: true }) as SourceMapInput)
}
