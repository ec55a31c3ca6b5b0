import type { SourceMapInput } from '@jridgewell/trace-mapping'
import { type Program, parse } from 'acorn'
import { transform } from 'sucrase'
import type { Position } from '../program.ts'
import { tracer } from './trace.ts'

/** A cell without its types. */
export interface JavaScript {
  code: string
  tree: Program
  /** From `code` back to the TypeScript. Maps are made on demand, since only errors need them. */
  original(position: Position): Position
}

export interface SyntaxFault extends Position {
  /** Set if the code is valid, but only esbuild can compile it. */
  code?: 'needs-compiler'
  message: string
  remedy?: string
}

/** A full TypeScript compiler, for what erasing types cannot express and for its better messages. */
export type Lower = (code: string) => { code: string; map: string } | SyntaxFault

const erasure = { transforms: ['typescript' as const], disableESTransforms: true, keepUnusedImports: true }

// Sucrase would erase a namespace together with the values in it.
const namespace = /\b(?:namespace|module)\s+[\p{ID_Continue}$.]+\s*[{/]/u
// It would also take a computed string in an enum for a number, and add a member for it.
const computedEnum = /\benum\s+[^\s{]+\s*\{[^{}]*(?:=\s*[`\p{ID_Start}]|['"]\s*\+)/u

// Types stop a cell from parsing as JavaScript, except in `f<T>(x)`. The rest of this only saves a parse that would fail.
const mayHaveTypes = /^[^<]*<.*(?<!=)>|\b(?:type|interface|as) |: (?:number|string|boolean|[A-Z]\w*[^\w.(])/s

export function toJavaScript(source: string, lower?: Lower): JavaScript | SyntaxFault {
  const plain = mayHaveTypes.test(source) ? undefined : parsed(source, undefined)
  if (plain && 'tree' in plain) return plain
  if (lower && (namespace.test(source) || computedEnum.test(source))) return lowered(source, lower)
  const result = erased(source)
  return 'message' in result && lower ? lowered(source, lower) : result
}

function erased(source: string): JavaScript | SyntaxFault {
  // Maps are made after cells have run, and Sucrase refuses options that inherit what one added to `Object.prototype`.
  const sourceMapOptions = { __proto__: null, compiledFilename: 'cell.js' }
  const options = { __proto__: null, ...erasure, filePath: 'cell.ts', sourceMapOptions }
  const map = (): SourceMapInput => transform(source, options).sourceMap as SourceMapInput
  try {
    return parsed(keepStatementsApart(source, transform(source, erasure).code), map)
  } catch (thrown) {
    return faultOf(thrown, 0)
  }
}

const declaration =
  /^[ \t]*(?:export\s+)?(?:(?:interface|declare|function|import\s+type)\s+[^\s:=(?]|type\s+(?:\{|[^\s:]+\s*[=<]))/m

const modifierThenBracket = /^[ \t]*(?:(?:private|protected|public|readonly|override)[ \t]+)+[[*]/m

/** Leaves a `;` for each erased statement or modifier, or the next one would continue the one before if it starts with a bracket. */
function keepStatementsApart(source: string, code: string): string {
  if (!/^[ \t]*(?:[([`*+-]|\/[^/*])/m.test(code) || !(declaration.test(source) || modifierThenBracket.test(source)))
    return code
  const before = source.split('\n')
  const isErased = (line: string, index: number): boolean =>
    (/^\s*(?:\/[/*]|$)/.test(line) && declaration.test(before[index] ?? '')) ||
    (/^\s*[[*]/.test(line) && modifierThenBracket.test(before[index] ?? ''))
  return code
    .split('\n')
    .map((line, index) => (isErased(line, index) ? line.replace(/^[ \t]?/, ';') : line))
    .join('\n')
}

function lowered(source: string, lower: Lower): JavaScript | SyntaxFault {
  const result = lower(source)
  return 'message' in result ? result : parsed(result.code, () => result.map)
}

function parsed(code: string, map: (() => SourceMapInput) | undefined): JavaScript | SyntaxFault {
  const original = map ? tracer(map) : (position: Position): Position => position
  try {
    const tree = parse(code, { ecmaVersion: 2025, sourceType: 'module', preserveParens: true, allowHashBang: false })
    return { code, tree, original }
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
