import { readFileSync } from 'node:fs'
import path from 'node:path'
import { createColors } from 'picocolors'
import stringWidth from 'string-width'
import type { Diagnostic, Place } from './diagnostic.ts'
import { printable } from './printable.ts'

const widestExcerpt = 120

/** Diagnostics as the terminal shows them: place, cause, the source line with a caret, and the remedy. */
export function formatDiagnostics(diagnostics: Diagnostic[], root: string, useColour = false): string {
  const { bold, cyan, dim, red, yellow } = createColors(useColour)
  const files = new Map<string, string[]>()

  function excerpt(place: Place | undefined, paint: (text: string) => string): string[] {
    if (!place?.line) return []
    if (!files.has(place.file)) files.set(place.file, linesOf(path.resolve(root, place.file)))
    const line = files.get(place.file)?.[place.line - 1]
    if (line === undefined) return []
    const { before, marked, after } = cut(line, (place.column ?? 1) - 1, place.length)
    const caret = ' '.repeat(stringWidth(before)) + paint('^'.repeat(Math.max(1, stringWidth(marked))))
    const number = String(place.line).padStart(5)
    return [`${dim(`${number} |`)} ${before}${marked}${after}`, `${dim(`${' '.repeat(number.length)} |`)} ${caret}`]
  }

  const blocks = diagnostics.map(({ severity, place, message, remedy, notes = [] }) => {
    const paint = severity === 'error' ? red : yellow
    return [
      `${bold(prefix(place))}${bold(paint(`${severity}:`))} ${indented(message)}`,
      ...excerpt(place, paint),
      ...notes.flatMap((note) => [`  ${prefix(note.place)}${indented(note.message)}`, ...excerpt(note.place, cyan)]),
      ...(remedy ? [`  ${cyan('fix:')} ${indented(remedy)}`] : []),
    ]
  })
  return blocks.map((lines) => `${lines.join('\n')}\n\n`).join('')
}

function prefix(place: Place | undefined): string {
  if (!place) return ''
  return `${printable(place.file)}${place.line ? `:${place.line}:${place.column ?? 1}` : ''}: `
}

function linesOf(file: string): string[] {
  try {
    return new TextDecoder().decode(readFileSync(file)).split(/\r\n|\r|\n/)
  } catch {
    return []
  }
}

/** Splits a line around what the caret marks, which is a word unless `length` says otherwise. */
function cut(line: string, start: number, length?: number): { before: string; marked: string; after: string } {
  const word = /^[\p{L}\p{M}\p{N}_$]*/u.exec(line.slice(start, start + widestExcerpt))?.[0] ?? ''
  const end = start + Math.min(length ?? word.length, widestExcerpt)
  const from = line.length > widestExcerpt ? Math.max(0, start - widestExcerpt / 2) : 0
  const to = Math.max(end, from + widestExcerpt)
  return {
    before: printable((from > 0 ? '…' : '') + line.slice(from, start)),
    marked: printable(line.slice(start, end)),
    after: printable(line.slice(end, to) + (to < line.length ? '…' : '')),
  }
}

/** Further lines get a bar before them, so that an author's text never starts a line as a CI command would. */
function indented(text: string): string {
  return text.split('\n').map(printable).join('\n      | ')
}
