import { readFileSync } from 'node:fs'
import type { Plugin } from 'esbuild'

const edits = [
  ['const wm = new WeakMap();', 'const wm = { get: () => new Map() };'],
  ['wm.set(this, new Map);', ''],
] as const

/**
 * linkedom gives every node and attribute a table of listeners in one weak map, which is a fifth of the cost of a
 * figure. No event is ever fired in a figure, so the bundled copy forgets its listeners.
 */
export const quietNodes: Plugin = {
  name: 'quiet-nodes',
  setup(bundler) {
    bundler.onLoad({ filter: /linkedom[\\/]worker\.js$/ }, ({ path }) => {
      let contents = readFileSync(path, 'utf8')
      for (const [before, after] of edits) {
        if (!contents.includes(before)) throw new Error(`linkedom no longer has \`${before}\`.`)
        contents = contents.replace(before, after)
      }
      return { contents }
    })
  },
}
