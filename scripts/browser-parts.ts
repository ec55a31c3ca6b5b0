import path from 'node:path'
import type { BuildOptions, Plugin } from 'esbuild'

/** Modules of libraries that our use of them never reaches, and what stands in for each. */
const standIns: [module: RegExp, contents: string][] = [
  // A cell needs only its types erased, and these are a third of Sucrase.
  [/sucrase.dist.esm.Options\.js$/, 'export const validateOptions = () => {}'],
  [
    /sucrase.dist.esm.(?:CJSImportProcessor|transformers.(?:CJS|Flow|Jest|JSX|Numeric|Optional|React)\w+)\.js$/,
    'export default class {}; export const startsWithLowerCase = () => false',
  ],
  // The worker is handed svgo separately, since plots do without it.
  [/figure.svg.svgo\.mjs$/, 'export const optimize = (...values) => getPart("svgo").optimize(...values)'],
]

const lighten: Plugin = {
  name: 'lighten',
  setup(build) {
    build.onResolve({ filter: /^sucrase$/ }, ({ importer }) =>
      importer.endsWith('sucrase.ts') ? undefined : { path: path.resolve('build/executor/worker/erased.ts') },
    )
    for (const [filter, contents] of standIns) build.onLoad({ filter }, () => ({ contents }))
  },
}

/**
 * A part is a classic script, which is all that a page can load from `file://`. It leaves a function on its own
 * element: the page calls that to get the exports, or hands its text to a worker.
 */
export const partOptions: BuildOptions = {
  globalName: 'exported',
  banner: { js: 'document.currentScript.delivery=function(getPart){' },
  footer: { js: 'return exported}' },
  // random-js names it for an engine that we do not use.
  external: ['crypto'],
  legalComments: 'none',
  plugins: [lighten],
}
