// Stands in for `compile/erase.ts` in the worker. Published cells come with their types erased, so only an edit needs Sucrase.
import type { Erased } from '../compile/erase.ts'

export type Sucrase = typeof import('./sucrase.ts')

interface Erasers {
  published: ReadonlyMap<string, string>
  /** The published cells that esbuild compiled. */
  lowered: ReadonlyMap<string, unknown>
  /** Sucrase, if the page has sent it. */
  loaded(): Sucrase | undefined
  needed(): Sucrase
}

let erasers: Erasers

export function useErasers(given: Erasers): void {
  erasers = given
}

/** Erasing keeps each line where it is, so without a map only columns are lost. */
export const noMap = { version: 3 as const, file: '', sources: [], names: [], mappings: '' }

export function erase(source: string): Erased {
  // To `toJavaScript`, a cell that cannot be erased is one to ask `lower` about, and that has the answer.
  if (erasers.lowered.has(source)) throw new SyntaxError('This cell needs a full compiler')
  const code = erasers.published.get(source)
  if (code === undefined) return erasers.needed().erase(source)
  return { code, map: () => erasers.loaded()?.erase(source).map() ?? noMap }
}
