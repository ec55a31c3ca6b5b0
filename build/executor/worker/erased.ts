// Stands in for Sucrase in the worker. Published cells come with their types erased, so only an edit needs the real one.
import type { Options, TransformResult } from 'sucrase'

export type Sucrase = typeof import('./sucrase.ts')

interface Erasers {
  published: ReadonlyMap<string, string>
  /** Sucrase, if the page has sent it. */
  loaded(): Sucrase | undefined
  needed(): Sucrase
}

let erasers: Erasers

export function useErasers(given: Erasers): void {
  erasers = given
}

/** Erasing keeps each line where it is, so without a map only columns are lost. */
export const noMap = { version: 3, file: '', sources: [], names: [], mappings: '' }

export function transform(source: string, options: Options): TransformResult {
  const code = erasers.published.get(source)
  if (code === undefined) return erasers.needed().transform(source, options)
  return (options.sourceMapOptions && erasers.loaded()?.transform(source, options)) || { code, sourceMap: noMap }
}
