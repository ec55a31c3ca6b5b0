// Uses what `export` stored in a notebook's metadata about the lesson's title, placeholders and macros.
import type { Macros } from '../../lesson/defaults.ts'
import { namedCalls } from '../../lesson/named-calls.ts'
import { readPlaceholder } from '../../lesson/placeholders.ts'
import { hasPath } from '../../shared/placeholder.ts'
import { textOf } from '../export/ipynb/parts.ts'
import type { ImportContext } from './context.ts'
import { type Json, listIn, objectIn, textIn } from './json.ts'
import type { RestoredCell } from './restore.ts'
import type { Todo } from './segments.ts'

/** Removes the heading that stood for the front matter's title, and returns its text if that was changed. */
export function takeTitle(cells: RestoredCell[], typed: unknown): string | undefined {
  const cell = cells.find(({ type, metadata }) => type === 'markdown' && objectIn(metadata.showwork).kind === 'title')
  const [, title, rest = ''] = /^#[ \t]+(.*)\n*([\s\S]*)/.exec(textOf(cell?.parts ?? [], 'typed')) ?? []
  if (!cell || title === undefined) return undefined
  cell.parts = [rest]
  const exported = textIn(typed).replace(/\s*\n\s*/g, ' ')
  return title.trim() === exported.trim() ? undefined : title.trim()
}

/** In a notebook that was a lesson, someone who types `{{key}}` of a recorded value, or `{{path#key}}`, means that value. */
export function meantPlaceholders(code: string, origin: Json): Pick<ImportContext, 'isMeant' | 'leavesMath'> {
  if (!('placeholders' in origin)) return { isMeant: () => false, leavesMath: !/\brecord\(/.test(code) }
  const recorded = namedCalls(code).flatMap(({ callee, name }) => (callee !== 'figure' && name) || [])
  const used = listIn(origin.placeholders).flatMap((typed) => readPlaceholder(textIn(typed))?.key ?? [])
  const keys = new Set([...recorded, ...used])
  return { isMeant: (key) => hasPath(key) || keys.has(key), leavesMath: true }
}

/** Those of the config that the lesson was exported with. */
export function exportedMacros(origin: Json): Macros {
  const entries = Object.entries(objectIn(objectIn(origin.settings).macros))
  return Object.fromEntries(entries.map(([name, body]) => [name, textIn(body)]))
}

/** No front matter can hold macros, and an import neither runs nor edits the config. */
export function neededMacros(macros: Macros, text: string): Todo[] {
  if (!Object.keys(macros).some((name) => text.includes(name))) return []
  return [{ line: 1, message: `Its formulas need these in the config: \`macros: ${JSON.stringify(macros)}\`` }]
}

export function lostPlaceholders(origin: Json, cells: RestoredCell[]): Todo[] {
  const counts = new Map<string, number>()
  const count = (typed: string, by: number): unknown => counts.set(typed, (counts.get(typed) ?? 0) + by)
  for (const typed of listIn(origin.placeholders)) count(textIn(typed), 1)
  for (const part of cells.flatMap(({ parts }) => parts)) if (typeof part !== 'string') count(part.typed, -1)
  const advice = 'was edited or moved in the notebook. If its value is still in the prose, put the placeholder back.'
  return [...counts].flatMap(([typed, missing]) => (missing > 0 ? { line: 1, message: `\`${typed}\` ${advice}` } : []))
}
