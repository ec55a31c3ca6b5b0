import type { Code } from './codes.ts'

/** Lines and columns count from 1, columns in UTF-16 units. `file` is relative to the project, with `/`. */
export interface Place {
  file: string
  line?: number
  column?: number
  /** How many characters the caret underlines. */
  length?: number
}

export interface Note {
  message: string
  place?: Place
}

/** An error or a warning, as data. `message` is the cause and `remedy` the fix, both in full sentences. */
export interface Diagnostic extends Note {
  severity: 'error' | 'warning'
  /** Its kind, for programs. Code never reads the message, so any message can be reworded. */
  code: Code
  remedy?: string
  notes?: Note[]
}

export function error(
  code: Code,
  place: Place | undefined,
  message: string,
  remedy?: string,
  notes?: Note[],
): Diagnostic {
  return { severity: 'error', code, place, message, remedy, notes }
}

export function warning(code: Code, place: Place | undefined, message: string, remedy?: string): Diagnostic {
  return { severity: 'warning', code, place, message, remedy }
}

export function hasErrors(diagnostics: readonly { severity: Diagnostic['severity'] }[]): boolean {
  return diagnostics.some(({ severity }) => severity === 'error')
}
