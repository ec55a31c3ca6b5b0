import { readFileSync } from 'node:fs'
import type { Plugin } from 'esbuild'

/** Scripts that carry every language's strings, and name each key that they use in full. */
export const scriptsWithStrings: string[] = ['search.js', 'saved.js']

/** Leaves out of `strings/*.json` the keys that do not occur in `code`. */
export function withStringsUsedBy(code: string): Plugin {
  const words = new Set(code.match(/\w+/g))
  return {
    name: 'used-strings',
    setup: (bundler) =>
      bundler.onLoad({ filter: /build.strings.[\w-]+\.json$/ }, ({ path }) => {
        const used = Object.entries(JSON.parse(readFileSync(path, 'utf8'))).filter(([key]) => words.has(key))
        return { contents: JSON.stringify(Object.fromEntries(used)), loader: 'json' }
      }),
  }
}
