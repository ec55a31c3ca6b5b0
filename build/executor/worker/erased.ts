// Stands in for `compile/erase.ts` in the worker. Published cells come with their types erased, so only an edit needs Sucrase.
import type { Erased } from '../compile/erase.ts'
import { engine } from './compiler/engine.ts'

/** Erasing keeps each line where it is, so without a map only columns are lost. */
export const noMap = { version: 3 as const, file: '', sources: [], names: [], mappings: '' }

export function erase(source: string): Erased {
  const { page, part, parts } = engine
  // To `toJavaScript`, a cell that cannot be erased is one to ask `lower` about, and that has the answer.
  if (page.files.lowered.some(([cell]) => cell === source)) throw new SyntaxError('This cell needs a full compiler')
  const bySucrase = (): Erased => (part('sucrase') as typeof import('./sucrase.ts')).erase(source)
  const code = page.files.erased.find(([cell]) => cell === source)?.[1]
  return code === undefined ? bySucrase() : { code, map: () => (parts.has('sucrase') ? bySucrase().map() : noMap) }
}
