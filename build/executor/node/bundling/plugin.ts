import { isUtf8 } from 'node:buffer'
import { existsSync, readFileSync } from 'node:fs'
import { builtinModules } from 'node:module'
import path from 'node:path'
import type { Loader, OnLoadResult, Plugin } from 'esbuild'
import { digest } from '../../../shared/digest.ts'
import type { InputLog } from '../../../shared/inputs.ts'
import { installedPackageOf } from '../../../shared/packages.ts'
import { projectPath } from '../../../shared/paths.ts'
import { UserError } from '../../../shared/user-error.ts'
import { jsonImportError } from '../../kit/json.ts'
import { notFound } from './esbuild-errors.ts'
import { HOST, withFileContext } from './file-context.ts'
import { ENTRY, HOSTED } from './names.ts'
import { noteResolution } from './resolution.ts'

export type Platform = 'node' | 'browser'

const kitModules: Record<string, string> = { showwork: 'kit', 'showwork/Plot': 'kit.Plot' }
const hosted = new RegExp(`^(?:showwork|node:.*|${builtinModules.join('|')})$`)

/** Leaves the kit, Node's modules and native add-ons to the `BundleApi`, and logs the hash of each bundled file. */
export function hostPlugin(root: string, platform: Platform, log: InputLog): Plugin {
  return {
    name: 'showwork',
    setup(build) {
      build.onResolve({ filter: hosted }, async ({ path: specifier, pluginData, kind, importer, resolveDir }) => {
        if (pluginData === 'probe') return undefined
        // A package's `browser` field may replace one of Node's modules.
        if (platform === 'browser' && specifier !== 'showwork' && installedPackageOf(projectPath(root, importer))) {
          const { errors } = await build.resolve(specifier, { kind, importer, resolveDir, pluginData: 'probe' })
          if (errors.length === 0) return undefined
        }
        return { path: specifier, namespace: HOSTED }
      })
      // Plot's own examples start with this import. A second copy would have no document, and none of our defaults.
      build.onResolve({ filter: /^@observablehq\/plot$/ }, () => ({ path: 'showwork/Plot', namespace: HOSTED }))
      build.onResolve({ filter: /^(?:https?:)?\/\// }, ({ path: address }) => notFound(address))
      build.onLoad({ filter: /./, namespace: HOSTED }, ({ path: specifier }) => {
        const module = kitModules[specifier] ?? `builtin(${JSON.stringify(specifier)})`
        return { contents: `module.exports = ${HOST}.${module}` }
      })
      build.onResolve({ filter: /^\.\.?\/.*\.md$/i }, ({ path: specifier, importer, with: attributes }) =>
        attributes.type ? undefined : refusal(lessonImportError(specifier, importer.endsWith(ENTRY))),
      )
      build.onLoad({ filter: /\.node$/, namespace: 'file' }, ({ path: file }) => {
        const [name, beside] = [projectPath(root, file), `./${path.basename(file)}`].map((text) => JSON.stringify(text))
        return { contents: `module.exports = ${HOST}.require(${name})(${beside})`, loader: 'js' }
      })
      build.onLoad({ filter: /\.(?:[cm]?[jt]sx?|json)$/, namespace: 'file' }, async ({ path: file }) => {
        const name = projectPath(root, file)
        // esbuild finds a file whatever its letter case, even on a case-sensitive file system.
        if (!existsSync(file)) {
          log.file('content', file)
          return notFound(`./${path.basename(file)}`)
        }
        const bytes = readFileSync(file)
        log.add(['content', name, digest(bytes)])
        const isOwn = !installedPackageOf(name)
        if (isOwn && !isUtf8(bytes))
          return refusal(new UserError(`${name} is not UTF-8 text.`, 'Save it again as UTF-8.'))
        const loader = path.extname(file).replace(/^\.[cm]?/, '') as Loader
        if (loader === 'json') {
          const error = isOwn ? jsonImportError(bytes.toString(), name) : undefined
          return error ? refusal(error) : { contents: bytes, loader }
        }
        return { contents: await withFileContext(bytes.toString(), name), loader }
      })
    },
  }
}

/** The lessons that cells name in full never reach the bundler. */
function lessonImportError(specifier: string, isComputed: boolean): UserError {
  const example = `\`import { … } from '${specifier}'\``
  return isComputed
    ? new UserError('A lesson cannot be imported by a computed path, since it must run first.', `Write ${example}.`)
    : new UserError(
        `A helper file cannot import the lesson \`${specifier}\`.`,
        `Import it in a cell, and pass its values to the helper's functions. A helper may use \`import type\`.`,
      )
}

function refusal(error: UserError): Pick<OnLoadResult, 'errors'> {
  return { errors: [{ text: error.message, detail: error }] }
}

/** Resolves from `folder` those of the cells' own imports that cannot be found in the usual way. */
export function fallbackPlugin(folder: string, log: InputLog): Plugin {
  return {
    name: 'fallback',
    setup(build) {
      build.onResolve({ filter: /./ }, async ({ path: specifier, importer, kind, resolveDir }) => {
        if (!importer.endsWith(ENTRY)) return undefined
        if ((await build.resolve(specifier, { kind, resolveDir })).errors.length === 0) return undefined
        const found = await build.resolve(specifier, { kind, resolveDir: folder })
        noteResolution(log, specifier, folder, found.path || undefined)
        return found.errors.length === 0 ? { path: found.path } : undefined
      })
    },
  }
}
