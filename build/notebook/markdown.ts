// Until its importers have moved to shared/escape.ts.
export { escapeMarkdown } from '../shared/escape.ts'

/** A run of `mark`, at least `least` long, that no run in `text` can close. */
export function marksAround(text: string, mark = '`', least = 3): string {
  const runs = text.match(mark === '`' ? /`+/g : /~+/g) ?? []
  return mark.repeat(runs.reduce((longest, { length }) => Math.max(longest, length + 1), least))
}

export function fenced(language: string, text: string): string {
  const fence = marksAround(text)
  return `${fence}${language}\n${text}\n${fence}`
}

/** What the lines of a block start with, given what stands before it on its first line. */
export function continuation(lead: string): string {
  return lead.replace(/[^>\t]/g, ' ')
}
