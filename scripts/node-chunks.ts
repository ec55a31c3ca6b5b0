import { mkdirSync, writeFileSync } from 'node:fs'
import path from 'node:path'
import { build, type Metafile, type Plugin, transform } from 'esbuild'
import { SELF } from '../build/package/code-cache.ts'
import { patchedLibraries } from './patches.ts'
import { withSteadyShapes } from './steady-shapes.ts'

const sharedLoader: Plugin = {
  name: 'shared-loader',
  setup: (bundler) => bundler.onResolve({ filter: /\/code-cache\.ts$/ }, () => ({ path: SELF, external: true })),
}

/** svgo is required at the moment that a figure needs it. As a chunk of its own, it is not even read before. */
const lateSvgo: Plugin = {
  name: 'late-svgo',
  setup: (bundler) => bundler.onResolve({ filter: /^\.\/svgo\.mjs$/ }, () => ({ path: './svgo.js', external: true })),
}

/**
 * Bundles programs for Node into `dist/<folder>/`. Each `import()` becomes a chunk that loads on first use, and each
 * chunk a function expression for `loadChunk`.
 */
export async function compileForNode(folder: string, entryPoints: Record<string, string>): Promise<Metafile> {
  const { outputFiles, metafile } = await build({
    entryPoints: { ...entryPoints, svgo: 'build/figure/svg/svgo.mjs' },
    outdir: `dist/${folder}`,
    bundle: true,
    splitting: true,
    write: false,
    metafile: true,
    platform: 'node',
    target: 'node20.19',
    format: 'esm',
    mainFields: ['module', 'main'],
    external: ['esbuild', 'typescript'],
    define: { 'import.meta.dirname': '__dirname' },
    legalComments: 'none',
    plugins: [sharedLoader, lateSvgo, patchedLibraries],
  })
  await Promise.all(
    outputFiles.map(async ({ path: file, text }) => {
      const { code } = await transform(text, {
        format: 'cjs',
        minifyWhitespace: true,
        lineLimit: 160,
        supported: { 'dynamic-import': false },
      })
      mkdirSync(path.dirname(file), { recursive: true })
      writeFileSync(file, `(function (module, require, __dirname) {"use strict";${withSteadyShapes(code)}})`)
    }),
  )
  return metafile
}
