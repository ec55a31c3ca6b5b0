import { availableParallelism } from 'node:os'
import { defineConfig } from 'vitest/config'
import { patched } from '../scripts/patches.ts'
import { withSteadyShapes } from '../scripts/steady-shapes.ts'

/** Tests that import the source get it, and its libraries, with the edits that compiling makes. */
const asCompiled = {
  name: 'as-compiled',
  enforce: 'post',
  // Vitest adds the export condition `development`, for which micromark has other files than those that are bundled.
  configEnvironment(_name, { resolve }) {
    resolve.conditions = ['node']
  },
  transform(code, file) {
    if (!/\/(?:build\/.*\.ts|node_modules\/.*\.js)$/.test(file)) return
    const edits = withSteadyShapes(patched(file, code))
    return { code: edits.toString(), map: edits.generateMap({ hires: 'boundary' }) }
  },
}

/** Vite transforms a library only if it also loads each library through which that one is imported. */
const patchedAndImporters = /node_modules\/(?:linkedom\/worker|remark-parse|mdast-util-from-markdown|micromark\/)/

export default defineConfig({
  plugins: [asCompiled],
  test: {
    include: ['test/**/*.test.ts'],
    // Vitest keeps one core free, which on two cores leaves the other idle whenever a test waits.
    maxWorkers: Math.max(2, availableParallelism() - 1),
    testTimeout: 60_000,
    hookTimeout: 60_000,
    server: { deps: { inline: [patchedAndImporters] } },
  },
})
