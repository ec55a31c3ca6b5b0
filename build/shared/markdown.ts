/** A run of `mark`, at least `least` long, that no run in `text` can close. */
export function marksAround(text: string, mark = '`', least = 3): string {
  const runs = text.match(mark === '`' ? /`+/g : /~+/g) ?? []
  return mark.repeat(runs.reduce((longest, { length }) => Math.max(longest, length + 1), least))
}

export function fenced(language: string, text: string): string {
  const fence = marksAround(text)
  return `${fence}${language}\n${text}\n${fence}`
}

/** The indentation and `>` for a block's later lines, given the list and quote markers before it on its first. */
export function continuation(lead: string): string {
  return lead.replace(/[^>\t]/g, ' ')
}
