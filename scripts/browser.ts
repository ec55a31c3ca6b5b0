import { mkdirSync, writeFileSync } from 'node:fs'
import path from 'node:path'
import { type BuildOptions, build, type Metafile, type Plugin } from 'esbuild'
import { minify } from 'rolldown/utils'
import { colorTokens } from '../build/theme/colors.ts'
import { withLibraryEntries, withLibraryProxies } from './library-parts.ts'
import { patchedLibraries } from './patches.ts'
import { scriptsWithStrings, withStringsUsedBy } from './used-strings.ts'

/** Modules of libraries that our use of them never reaches, and what stands in for each. */
const standIns: [module: RegExp, contents: string][] = [
  // A cell needs only its types erased, and these are a third of Sucrase.
  [/sucrase.dist.esm.Options\.js$/, 'export const validateOptions = () => {}'],
  [
    /sucrase.dist.esm.(?:CJSImportProcessor|transformers.(?:CJS|Flow|Jest|JSX|Numeric|Optional|React)\w+)\.js$/,
    'export default class {}; export const startsWithLowerCase = () => false',
  ],
]

const withStandIns: Plugin = {
  name: 'stand-ins',
  setup(build) {
    build.onResolve({ filter: /\/erase\.ts$/ }, ({ importer }) =>
      importer.endsWith('sucrase.ts') ? undefined : { path: path.resolve('build/executor/worker/erased.ts') },
    )
    for (const [filter, contents] of standIns) build.onLoad({ filter }, () => ({ contents }))
  },
}

/**
 * A part is a classic script, which is all that a page can load from `file://`. It puts a function on its own
 * `<script>` element: the page calls that to get the exports, or hands its text to a worker.
 */
const partOptions: BuildOptions = {
  globalName: 'exported',
  banner: { js: 'document.currentScript.delivery=function(getPart){' },
  footer: { js: 'return exported}' },
  // random-js requires it for a generator that we do not use.
  external: ['crypto'],
  legalComments: 'none',
  // linkedom's own bundle is the smaller whole, but only its modules let its parsers be left out.
  alias: { 'linkedom/worker': 'linkedom' },
  logOverride: { 'import-is-undefined': 'error' },
  plugins: [withStandIns, withLibraryProxies, patchedLibraries],
}

/** The theme's sheet imports its colours from the module that figures and reports take theirs from. */
const withColors: Plugin = {
  name: 'colors',
  setup: (bundler) =>
    bundler.onLoad({ filter: /theme.colors\.ts$/ }, ({ suffix }) => ({
      contents: colorTokens(suffix === '?series'),
      loader: 'css',
    })),
}

async function bundle(source: string, options: BuildOptions): Promise<{ text: string; metafile: Metafile }> {
  const { outputFiles, metafile } = await build({
    ...options,
    entryPoints: [source],
    bundle: true,
    minify: true,
    write: false,
    metafile: true,
  })
  return { text: outputFiles.map(({ text }) => text).join(''), metafile }
}

function write(name: string, text: string): void {
  mkdirSync('dist/browser', { recursive: true })
  writeFileSync(`dist/browser/${name}`, text)
}

export async function compileScript([name, source]: [string, string], options?: BuildOptions): Promise<Metafile> {
  const bundleWith = (...more: Plugin[]): ReturnType<typeof bundle> =>
    bundle(source, { format: 'iife', target: 'es2022', ...options, plugins: [...(options?.plugins ?? []), ...more] })
  const { text, metafile } = scriptsWithStrings.includes(name)
    ? await bundleWith(withStringsUsedBy((await bundleWith(withStringsUsedBy(''))).text))
    : await bundleWith()
  // Oxc's minifier takes another 4% off the gzipped size.
  const { code, errors } = await minify(name, text, { compress: { target: 'es2022' } })
  if (errors.length > 0) throw new AggregateError(errors, `${name} cannot be minified.`)
  write(name, `${code}\n`)
  return metafile
}

export const compilePart = (entry: [string, string]): Promise<Metafile> => compileScript(entry, partOptions)

export function compileLibraryPart(name: string): Promise<Metafile> {
  return compileScript([name, name], { ...partOptions, plugins: [withLibraryEntries] })
}

export async function compileStyles([name, source]: [string, string], layer?: string): Promise<Metafile> {
  const { text, metafile } = await bundle(source, {
    // Old phones read the pages, so nested CSS is flattened for them. Pages use the reader's own fonts.
    target: ['chrome99', 'safari15.4', 'firefox97'],
    loader: { '.woff2': 'empty' },
    plugins: [withColors],
  })
  // Temml's own font and its counter of equations are not used.
  const rules = text.replace(/@font-face\{[^}]*\}|[^{}]*\{[^{}]*tmlEqnNo[^{}]*\}/g, '')
  write(name, layer ? `@layer ${layer}{${rules.trimEnd()}}\n` : rules)
  return metafile
}
