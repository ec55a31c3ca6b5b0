import { getLineInfo } from 'acorn'
import type { RunDiagnostic } from '../program.ts'
import type { SyntaxDiagnostic } from './javascript.ts'
import { findSlip } from './slips/find-slip.ts'
import { wordsFor } from './slips/slip.ts'
import { stopOf } from './slips/stop.ts'

/** Names the slip behind a cell's syntax error. Where none is found, the parser's own words stand. */
export function explainSyntax(reported: SyntaxDiagnostic, source: string, cell: number): RunDiagnostic {
  const slip = reported.code ? undefined : findSlip(source)
  if (!slip) {
    const stop = (reported.isFromErasing && stopOf(source)?.diagnostic) || reported
    const { code = 'syntax-error', message, remedy = 'Correct the syntax here, or just before.', line, column } = stop
    return { severity: 'error', code, message: `Syntax error: ${message}`, remedy, frames: [{ cell, line, column }] }
  }
  const { offset, isGuess, ...about } = slip
  const [message, advice] = wordsFor[slip.code](slip)
  const remedy = isGuess ? `${advice} The parser says: ${reported.message}` : advice
  const { line, column } = getLineInfo(source, offset)
  const frames = [{ cell, line, column: column + 1 }]
  return { severity: 'error', ...about, message: `Syntax error: ${message}`, remedy, frames }
}
