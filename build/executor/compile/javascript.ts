import { originalPositionFor, type SourceMapInput, TraceMap } from '@jridgewell/trace-mapping'
import { type Program, parse } from 'acorn'
import { transform } from 'sucrase'
import type { Position } from '../program.ts'

/** A cell without its types. */
export interface JavaScript {
  code: string
  tree: Program
  /** From `code` back to the TypeScript. Maps are made on demand, since only errors need them. */
  original(position: Position): Position
}

export interface SyntaxFault extends Position {
  message: string
  remedy?: string
}

/** A full TypeScript compiler, for what erasing types cannot express and for its better messages. */
export type Lower = (code: string) => { code: string; map: string } | SyntaxFault

const erasure = { transforms: ['typescript' as const], disableESTransforms: true, keepUnusedImports: true }

// Sucrase would erase a namespace together with the values in it.
const namespace = /\b(?:namespace|module)\s+[\p{ID_Continue}$.]+\s*\{/u

export function toJavaScript(source: string, lower?: Lower): JavaScript | SyntaxFault {
  if (lower && namespace.test(source)) return lowered(source, lower)
  const result = erased(source)
  return 'message' in result && lower ? lowered(source, lower) : result
}

function erased(source: string): JavaScript | SyntaxFault {
  const map = (): SourceMapInput =>
    transform(source, { ...erasure, filePath: 'cell.ts', sourceMapOptions: { compiledFilename: 'cell.js' } })
      .sourceMap as SourceMapInput
  try {
    return parsed(transform(source, erasure).code, map)
  } catch (thrown) {
    return faultOf(thrown, 0)
  }
}

function lowered(source: string, lower: Lower): JavaScript | SyntaxFault {
  const result = lower(source)
  return 'message' in result ? result : parsed(result.code, () => result.map)
}

function parsed(code: string, map: () => SourceMapInput): JavaScript | SyntaxFault {
  const original = tracer(map)
  try {
    return { code, tree: parse(code, { ecmaVersion: 2025, sourceType: 'module', preserveParens: true }), original }
  } catch (thrown) {
    const fault = faultOf(thrown, 1)
    return { ...fault, ...original(fault) }
  }
}

/** Both parsers throw a position, though Acorn counts its columns from 0. */
function faultOf(thrown: unknown, columnOffset: number): SyntaxFault {
  const { message, loc = { line: 1, column: 1 } } = thrown as Error & { loc?: Position }
  return { message: `${message.replace(/ \(\d+:\d+\)$/, '')}.`, line: loc.line, column: loc.column + columnOffset }
}

export function tracer(map: () => SourceMapInput): (position: Position) => Position {
  let traced: TraceMap | undefined
  return (position) => {
    traced ??= new TraceMap(map())
    const { line, column } = originalPositionFor(traced, { line: position.line, column: position.column - 1 })
    return line === null ? { line: position.line, column: 1 } : { line, column: column + 1 }
  }
}
