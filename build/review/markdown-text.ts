import type { DiffLine } from '../snapshot/change.ts'
import { plain } from './plain.ts'

const entities: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '|': '&#124;' }
const markup = /[\\`*[\]~$#]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu
/** GitHub finds mentions, references, addresses and emoji after it has undone escapes, so these need a break. */
const linkable = /@(?=\S)|#(?=\d)|gh-(?=\d)|:(?=\/\/|[\w+-]+:)|www(?=\.)/gi

/** Lesson text for the middle of a line of GitHub's Markdown, where it stays text. */
export function inline(text: string, limit?: number): string {
  return plain(text, limit)
    .replace(linkable, '$&\u200b')
    .replace(markup, '\\$&')
    .replace(/[&<>|]/g, (mark) => entities[mark] ?? mark)
}

export function diffFence(lines: DiffLine[], width: number): string {
  const body = lines.map(({ mark, text }) => `${mark} ${plain(text, width)}`).join('\n')
  const fence = '`'.repeat(Math.max(2, ...(body.match(/`+/g) ?? []).map(({ length }) => length)) + 1)
  return `${fence}diff\n${body}\n${fence}`
}
