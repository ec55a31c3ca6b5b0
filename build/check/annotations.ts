import { existsSync, realpathSync } from 'node:fs'
import path from 'node:path'
import type { Diagnostic, Note } from '../shared/diagnostic.ts'
import { projectPath } from '../shared/paths.ts'
import { printable } from '../shared/printable.ts'

/** Diagnostics as GitHub Actions' workflow commands. Their paths start from `workspace`, where the repository is. */
export function annotations(diagnostics: Diagnostic[], root: string, workspace = root): string {
  const base = existsSync(workspace) ? realpathSync.native(workspace) : root
  const home = projectPath(base, root).startsWith('..') ? root : base
  const pathOf = (file: string): string => projectPath(home, path.resolve(root, file))
  const noteText = ({ place, message }: Note): string =>
    place ? `${pathOf(place.file)}${place.line ? `:${place.line}` : ''}: ${message}` : message

  const commands = diagnostics.map(({ severity, place, message, remedy, notes = [] }) => {
    const properties = { file: place && pathOf(place.file), line: place?.line, col: place?.column, title: 'Showwork' }
    const listed = Object.entries(properties).flatMap(([name, value]) =>
      value === undefined ? [] : `${name}=${escaped(String(value), /[%\r\n:,]/g)}`,
    )
    const lines = [message, ...notes.map(noteText), remedy ?? []].flat().flatMap((text) => text.split('\n'))
    return `::${severity} ${listed.join(',')}::${escaped(lines.map(printable).join('\n'), /[%\r\n]/g)}\n`
  })
  return commands.join('')
}

function escaped(text: string, special: RegExp): string {
  return text.replace(special, encodeURIComponent)
}
