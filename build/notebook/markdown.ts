// Until its importers have moved to shared/escape.ts.
export { escapeMarkdown } from '../shared/escape.ts'

export { fenced, marksAround } from '../shared/markdown.ts'

/** What the lines of a block start with, given what stands before it on its first line. */
export function continuation(lead: string): string {
  return lead.replace(/[^>\t]/g, ' ')
}
