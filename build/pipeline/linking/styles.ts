import path from 'node:path'
import { unescape as unescapeUrl } from 'node:querystring'
import type { BuildFailure, Message, OnLoadArgs, OnLoadResult, OnResolveArgs, OnResolveResult, Plugin } from 'esbuild'
import type { Asset } from '../../join/joined.ts'
import { type Diagnostic, error, type Place, warning } from '../../shared/diagnostic.ts'
import { type Input, readInput } from '../../shared/inputs.ts'
import { projectPath } from '../../shared/paths.ts'
import { assetFolder } from '../../theme/assets.ts'
import { placeOfKey } from '../config/load.ts'
import type { Project } from '../project.ts'
import { refusePublishing } from './assets.ts'

export interface Styles {
  css?: string
  /** The fonts and pictures that they use. */
  assets: Asset[]
  inputs: Input[]
  diagnostics: Diagnostic[]
}

/** So that esbuild takes a path as a name, and neither reads files nor follows symlinks itself. */
const namespace = 'sheet'

const importsByIndex = (list: string[]): string => list.map((_, index) => `@import "${index}";`).join('')

/** The config's style sheets as one, with those that they import. */
export async function readStyles(project: Project): Promise<Styles> {
  const { root, config, configFile = '', fingerprints } = project
  const styles: Styles = { assets: [], inputs: [], diagnostics: [] }
  const sheets = [config.css ?? []].flat().flatMap((sheet) => {
    if (fingerprints.of('exists', sheet) === 'file') return projectPath(root, path.resolve(root, sheet))
    styles.inputs.push(fingerprints.input('content', sheet))
    const place = placeOfKey(root, configFile, 'css')
    styles.diagnostics.push(
      error('config', place, `There is no style sheet \`${sheet}\`.`, "Give its path from the project's folder."),
    )
    return []
  })
  if (sheets.length === 0) return styles

  const { build } = await import('esbuild')
  const result = await build({
    stdin: { contents: importsByIndex(sheets), loader: 'css' },
    bundle: true,
    write: false,
    // Otherwise the path of each sheet would be published in a comment.
    minifyWhitespace: true,
    legalComments: 'inline',
    charset: 'utf8',
    logLevel: 'silent',
    plugins: [projectFiles(project, sheets, styles)],
  }).catch(({ errors, warnings }: BuildFailure) => ({ errors, warnings, outputFiles: [] }))
  for (const message of result.errors) {
    // What a plugin throws, such as ENOENT for a file that has just gone, is no error in the CSS.
    if (message.detail) throw message.detail
    const remedy = 'Correct the CSS here.'
    styles.diagnostics.push(error('style-sheet', placeOf(message), `This CSS cannot be read: ${message.text}.`, remedy))
  }
  for (const message of result.warnings) {
    if (message.detail) (message.detail as AtPlace)(placeOf(message))
    else if (message.id === 'invalid-@import') styles.diagnostics.push(nestedImport(placeOf(message)))
  }
  return { ...styles, css: result.outputFiles[0]?.text.trim() || undefined }
}

/** esbuild does not tell a plugin where a URL stands, but gives that place to a warning which the plugin returns. */
type AtPlace = (place: Place) => void
const atPlace = (detail: AtPlace): OnResolveResult['warnings'] => [{ text: 'Place', detail }]

function placeOf({ location }: Message): Place {
  return { file: location?.file.replace(/^\w+:/, '') ?? '', line: location?.line }
}

function nestedImport(place: Place): Diagnostic {
  const message = 'This `@import` is ignored, since it is inside another rule.'
  return warning('style-sheet', place, message, 'Move it to the top of the style sheet.')
}

/** Finds and reads what the sheets name, and adds to `styles` the inputs, the assets and what may not be published. */
function projectFiles(project: Project, sheets: string[], styles: Styles): Plugin {
  function resolve({ path: url, importer, kind, pluginData: parts }: OnResolveArgs): OnResolveResult {
    if (importer === '<stdin>') return { path: sheets[Number(url)], namespace }
    if (parts) return { path: importer, namespace: `part${url}`, pluginData: parts[url] }
    const [, name, suffix] = /^(?![a-z][\w+.-]*:|\/)([^?#]+)(.*)/is.exec(url) ?? []
    if (!name) return { external: true }
    const source = path.posix.join(path.posix.dirname(importer), unescapeUrl(name))
    if (kind === 'import-rule') return importOf(source, importer)
    // A package may be installed above the project.
    const copy = `custom/${source.replace(/^(?:\.\.\/)+/, '')}`
    return {
      path: copy.split('/').map(encodeURIComponent).join('/') + suffix,
      external: true,
      warnings: atPlace((place) => styles.assets.push({ source, path: `${assetFolder}/${copy}`, place })),
    }
  }

  function importOf(sheet: string, importer: string): OnResolveResult {
    styles.inputs.push(project.fingerprints.input('link', sheet))
    const refusal = refusePublishing(project, sheet, { file: importer })
    if (!refusal) return { path: sheet, namespace }
    return { external: true, warnings: atPlace((place) => styles.diagnostics.push({ ...refusal, place })) }
  }

  async function load({ path: sheet, pluginData: part }: OnLoadArgs): Promise<OnLoadResult> {
    if (part) return { contents: part, loader: 'css' }
    const { input, bytes } = readInput(project.root, sheet)
    styles.inputs.push(input)
    // The empty comment ends one that was left open, which browsers accept and esbuild does not.
    const parts = await splitAtLateImports(`${new TextDecoder().decode(bytes)} /**/`)
    if (parts.length === 1) return { contents: parts[0], loader: 'css' }
    return { contents: importsByIndex(parts), loader: 'css', pluginData: parts }
  }

  return {
    name: 'project-files',
    setup(bundler) {
      bundler.onResolve({ filter: /^/ }, resolve)
      bundler.onLoad({ filter: /^/ }, load)
    },
  }
}

/** esbuild inlines only an `@import` that comes first, so each later one starts a part. Parts keep their line numbers. */
async function splitAtLateImports(css: string): Promise<string[]> {
  const { transform } = await import('esbuild')
  const { warnings } = await transform(css, { loader: 'css' }).catch(() => ({ warnings: [] }))
  const lines = css.split(/(?<=[\n\u2028\u2029]|\r(?!\n))/)
  const starts = warnings.flatMap(({ id, notes, location }) => {
    // A note points to the earlier rule. An import inside a block has none.
    if (id !== 'invalid-@import' || notes.length === 0 || !location) return []
    const before = Buffer.from(location.lineText).toString('utf8', 0, location.column)
    return lines.slice(0, location.line - 1).join('').length + before.length
  })
  return [0, ...starts].map((start, at) => css.slice(0, start).replace(/./g, ' ') + css.slice(start, starts[at]))
}
