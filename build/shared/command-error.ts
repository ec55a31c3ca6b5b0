import type { Diagnostic } from './diagnostic.ts'

/** Ends a command that cannot go on because of authors' mistakes. */
export class CommandError extends Error {
  readonly diagnostics: Diagnostic[]

  constructor(...diagnostics: Diagnostic[]) {
    super(diagnostics.map(({ message }) => message).join('\n'))
    this.diagnostics = diagnostics
  }
}

/** Ends a command that was called wrongly. */
export class UsageError extends Error {}
