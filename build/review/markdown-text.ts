import { escapeGithubMarkdown } from '../shared/escape.ts'
import type { DiffLine } from '../snapshot/change.ts'
import { plain } from './plain.ts'

export function inline(text: string, limit?: number): string {
  return escapeGithubMarkdown(plain(text, limit))
}

export function diffFence(lines: DiffLine[], width: number): string {
  const body = lines.map(({ mark, text }) => `${mark} ${plain(text, width)}`).join('\n')
  const fence = '`'.repeat(Math.max(2, ...(body.match(/`+/g) ?? []).map(({ length }) => length)) + 1)
  return `${fence}diff\n${body}\n${fence}`
}
