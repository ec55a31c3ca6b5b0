// There is no font to measure, and the reader's is unknown, so widths are estimates that err on the wide side.

/** The width of the longest line. */
export function textWidth(text: string, fontSize: number): number {
  let [widest, width] = [0, 0]
  for (const character of text) {
    width = character === '\n' ? 0 : width + ems(character)
    widest = Math.max(widest, width)
  }
  return widest * fontSize
}

export function widestOf(texts: readonly string[], fontSize: number): number {
  return texts.reduce((widest, text) => Math.max(widest, textWidth(text, fontSize)), 0)
}

export function mostLines(texts: readonly string[]): number {
  return texts.reduce((most, text) => Math.max(most, text.split('\n').length), 1)
}

/** Breaks lines between words, and between the characters of scripts that have no spaces. */
export function wrap(text: string, width: number, fontSize: number): string {
  const lines: string[] = []
  for (const paragraph of text.split('\n')) {
    let line = ''
    for (const word of paragraph.split(/(?<=[ \u3000-\u9fff])/)) {
      if (line && textWidth((line + word).trimEnd(), fontSize) > width) {
        lines.push(line.trimEnd())
        line = ''
      }
      line += word
    }
    lines.push(line)
  }
  return lines.join('\n')
}

function ems(character: string): number {
  if (character > '\u2e7f' || '←↑→↓—…'.includes(character)) return 1.05
  if (character > '\u02ff') return /\p{Mn}/u.test(character) ? 0 : 0.72
  if (" .,:;'|!ijlI".includes(character)) return 0.3
  if ('frt()-/'.includes(character)) return 0.41
  if ('mwMW%@'.includes(character)) return 0.94
  return character >= 'A' && character <= 'Z' ? 0.72 : 0.61
}
