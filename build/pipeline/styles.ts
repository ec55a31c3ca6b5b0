import path from 'node:path'
import { unescape as unescapeUrl } from 'node:querystring'
import type { BuildFailure, Message, OnResolveArgs, OnResolveResult, Plugin } from 'esbuild'
import type { Asset } from '../join/joined.ts'
import { type Diagnostic, error, type Place, warning } from '../shared/diagnostic.ts'
import { type Input, readInput } from '../shared/inputs.ts'
import { projectPath } from '../shared/paths.ts'
import { assetFolder } from '../theme/assets.ts'
import { refusePublishing } from './assets.ts'
import { placeOfKey } from './config/load.ts'
import type { Project } from './project.ts'

export interface Styles {
  css?: string
  /** The fonts and pictures that they use. */
  assets: Asset[]
  inputs: Input[]
  diagnostics: Diagnostic[]
}

/** So that esbuild takes a path as a name, and neither reads files nor follows symlinks itself. */
const namespace = 'sheet'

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
    stdin: { contents: sheets.map((_, index) => `@import "${index}";`).join(''), loader: 'css' },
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
    else if (message.id === 'invalid-@import') styles.diagnostics.push(lateImport(placeOf(message)))
  }
  return { ...styles, css: result.outputFiles[0]?.text.trim() || undefined }
}

/** esbuild does not tell a plugin where a URL stands, but gives that place to a warning which the plugin returns. */
type AtPlace = (place: Place) => void
const atPlace = (detail: AtPlace): OnResolveResult['warnings'] => [{ text: 'Place', detail }]

function placeOf({ location }: Message): Place {
  return { file: location?.file.slice(`${namespace}:`.length) ?? '', line: location?.line }
}

function lateImport(place: Place): Diagnostic {
  const message = 'This `@import` is ignored, since other rules come before it.'
  return warning('style-sheet', place, message, 'Move it to the top of the style sheet.')
}

/** Finds and reads what the sheets name, and adds to `styles` the inputs, the assets and what may not be published. */
function projectFiles(project: Project, sheets: string[], styles: Styles): Plugin {
  function resolve({ path: url, importer, kind, namespace: from }: OnResolveArgs): OnResolveResult {
    if (from !== namespace) return { path: sheets[Number(url)], namespace }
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

  return {
    name: 'project-files',
    setup(bundler) {
      bundler.onResolve({ filter: /^/ }, resolve)
      bundler.onLoad({ filter: /^/ }, ({ path: sheet }) => {
        const { input, bytes } = readInput(project.root, sheet)
        styles.inputs.push(input)
        return { contents: new TextDecoder().decode(bytes), loader: 'css' }
      })
    },
  }
}
