import { unicodeEscape } from '../shared/escape.ts'

/** Control characters, lone surrogates, line separators and bidi overrides. */
const invisible = /[^\P{Cc}\t]|[\p{Cs}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu

/** Lesson text on one line, with no escape sequence that a terminal would obey, and cut to `limit` characters. */
export function plain(text: string, limit = 500): string {
  const short = text.length > limit ? `${text.slice(0, limit).replace(/\p{Cs}$/u, '')}…` : text
  return short.replace(invisible, (mark) => (mark === '\n' ? '\\n' : unicodeEscape(mark)))
}

/** Breaks up what a CI runner would take for a workflow command in its log: `::name` at a line's start, `##[name]` anywhere. */
export function withoutCommands(report: string): string {
  return report.replace(/^([^\S\n]*):(?=:)/gm, '$1\\:').replace(/##(?=(?:vso)?\[)/gi, '##\\')
}
