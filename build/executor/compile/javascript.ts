import { Parser, type Program } from 'acorn'
import type MagicString from 'magic-string'
import type { Position } from '../program.ts'
import { erase, type NeedsCompiler } from './erase.ts'
import { editTracer, type Trace, tracer } from './trace.ts'

/** A cell without its types. */
export interface JavaScript {
  code: string
  tree: Program
  /** From `code` back to the TypeScript. */
  original: Trace
}

export interface SyntaxDiagnostic extends Position {
  /** Set if the code is valid, but only esbuild can compile it. */
  code?: 'needs-compiler'
  message: string
  remedy?: string
  /** It is Sucrase's. That parser goes first, checks less than Acorn, and may backtrack before it gives up. */
  isFromErasing?: true
}

/** A full TypeScript compiler, for what erasing types cannot express and for its better messages. */
export type Lower = (code: string) => { code: string; map: string } | SyntaxDiagnostic

/** Without `lower`, the result is not to be trusted if it has `needsCompiler`: valid code may even give a diagnostic. */
type Result = (JavaScript | SyntaxDiagnostic) & { needsCompiler?: NeedsCompiler }

// Types stop a cell from parsing as JavaScript, except in `f<T>(x)`. The rest of this only saves a parse that would fail.
const mayHaveTypes = /^[^<]*<.*(?<!=)>|\b(?:type|interface|as) |: (?:number|string|boolean|[A-Z]\w*[^\w.(])/s

/** `export { name }` may name a variable of an earlier cell. */
class CellParser extends Parser {
  checkLocalExport(): void {}
}

export function toJavaScript(source: string, lower?: Lower): Result {
  const plain = mayHaveTypes.test(source) ? undefined : parsed(source, (position) => position)
  if (plain && 'tree' in plain) return plain
  const result = erased(source)
  if (!lower || ('tree' in result && !result.needsCompiler)) return result
  const lowered = lower(source)
  if ('message' in lowered) return lowered
  const original = tracer(() => lowered.map)
  return parsed(lowered.code, original)
}

/** A cell with one more line above it. Positions still trace back to the author's code. */
export function withFirstLine(first: string, { code, original }: JavaScript): JavaScript | SyntaxDiagnostic {
  return parsed(`${first}\n${code}`, ({ line, column }) => original({ line: Math.max(1, line - 1), column }))
}

/** A cell with edits that keep it valid. */
export function withEdits({ original }: JavaScript, edits: MagicString): JavaScript {
  const beforeEdits = editTracer(edits)
  return parsed(edits.toString(), (position) => original(beforeEdits(position))) as JavaScript
}

function erased(source: string): Result {
  try {
    const { code, map, needsCompiler } = erase(source)
    return { needsCompiler, ...parsed(code, tracer(map)) }
  } catch (thrown) {
    return { ...diagnosticOf(thrown, 0), isFromErasing: true }
  }
}

function parsed(code: string, original: Trace): JavaScript | SyntaxDiagnostic {
  try {
    const tree = CellParser.parse(code, {
      ecmaVersion: 2025,
      sourceType: 'module',
      preserveParens: true,
      allowHashBang: false,
    })
    return { code, tree, original }
  } catch (thrown) {
    const diagnostic = diagnosticOf(thrown, 1)
    return { ...diagnostic, ...original(diagnostic) }
  }
}

/** Both parsers throw a position, and repeat it at the end of the message. Acorn counts its columns from 0. */
function diagnosticOf(thrown: unknown, columnOffset: number): SyntaxDiagnostic {
  const { message, loc = { line: 1, column: 1 } } = thrown as Error & { loc?: Position }
  return { message: `${message.replace(/ \(\d+:\d+\)$/, '')}.`, line: loc.line, column: loc.column + columnOffset }
}
