import type { Node } from 'mdast'
import type { Code } from '../shared/codes.ts'
import { type Diagnostic, error, warning } from '../shared/diagnostic.ts'
import { withoutMarks } from '../shared/link-marks.ts'
import { placeOf, type Source } from './places.ts'

/** A lesson's text, and the diagnostics found in it so far. */
export interface Reporter extends Source {
  diagnostics: Diagnostic[]
}

/** A file's text without its BOM, and with `\n` line ends. */
export function cleanSource(text: string): string {
  return withoutMarks(text)
    .replace(/^\ufeff/, '')
    .replace(/\r\n?/g, '\n')
}

type Located = Pick<Node, 'position'>

export function addError(reporter: Reporter, code: Code, node: Located, message: string, remedy: string): void {
  reporter.diagnostics.push(error(code, placeOf(reporter, node), message, remedy))
}

export function addWarning(reporter: Reporter, code: Code, node: Located, message: string, remedy: string): void {
  reporter.diagnostics.push(warning(code, placeOf(reporter, node), message, remedy))
}

/** `a`, `b` and `c` */
export function listed(names: readonly string[]): string {
  const quoted = names.map((name) => `\`${name}\``)
  return quoted.length > 1 ? `${quoted.slice(0, -1).join(', ')} and ${quoted.at(-1)}` : quoted.join('')
}
