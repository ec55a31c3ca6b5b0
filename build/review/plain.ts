/** Characters that would steer a terminal, start a new line, or reorder the text around them. */
const invisible = /[^\P{Cc}\t]|[\p{Cs}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu

/** Lesson text on one line, with nothing in it that a terminal would obey, and cut to `limit` characters. */
export function plain(text: string, limit = 500): string {
  const short = text.length > limit ? `${text.slice(0, limit).replace(/\p{Cs}$/u, '')}…` : text
  return short.replace(invisible, (mark) =>
    mark === '\n' ? '\\n' : `\\u${mark.charCodeAt(0).toString(16).padStart(4, '0')}`,
  )
}

/** Breaks up what a CI runner would take for a command in its log: `::name` at a line's start, `##[name]` anywhere. */
export function withoutCommands(report: string): string {
  return report.replace(/^([^\S\n]*):(?=:)/gm, '$1\\:').replace(/##(?=(?:vso)?\[)/gi, '##\\')
}
