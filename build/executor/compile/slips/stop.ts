import { type SyntaxDiagnostic, toJavaScript } from '../javascript.ts'
import { openerOf, tokensOf } from './tokens.ts'

export interface Stop {
  offset: number
  diagnostic: SyntaxDiagnostic
}

/** Where the parser gives up on `code`, if it does. It is never esbuild, so that a build and a browser agree. */
export function stopOf(code: string): Stop | undefined {
  const diagnostic = toJavaScript(code)
  if (!('message' in diagnostic) || diagnostic.needsCompiler) return undefined
  const offset = offsetOf(code, diagnostic)
  const plainer = withPlainArrow(code, offset)
  const inside = plainer === undefined ? undefined : stopOf(plainer)
  return inside && inside.offset > offset ? inside : { offset, diagnostic }
}

/** The offset of that, or `Infinity`. */
export const reachIn = (code: string): number => stopOf(code)?.offset ?? Number.POSITIVE_INFINITY

function offsetOf(code: string, { line, column }: SyntaxDiagnostic): number {
  return code.split('\n', line - 1).reduce((offset, text) => offset + text.length + 1, column - 1)
}

/**
 * At an error in the body of `(a, b) => …`, Sucrase backtracks and stops after the parameters. It does not with `_ => …`,
 * so this writes the arrow function at `offset` that way, and moves nothing.
 */
function withPlainArrow(code: string, offset: number): string | undefined {
  const tokens = tokensOf(code)
  const at = tokens.findIndex(({ end }) => end > offset)
  const arrow = tokens.slice(at).find(({ text }) => text === '=>')
  if (!arrow || tokens[at - 1]?.text !== ')' || !/^(?:=>|:)$/.test(tokens[at]?.text ?? '')) return undefined
  const parameters = openerOf(tokens, at - 1, '()')
  const isGeneric = tokens[parameters - 1]?.text === '>'
  const open = tokens[isGeneric ? openerOf(tokens, parameters - 1, '<>') : parameters]
  if (!open) return undefined
  const blank = code.slice(open.start, arrow.start).replace(/./g, ' ')
  return `${code.slice(0, open.start)}${blank.slice(0, -1)}_${code.slice(arrow.start)}`
}
