import { existsSync } from 'node:fs'
import path from 'node:path'
import { type BuildResult, build, type Message, type Metafile } from 'esbuild'
import { digest } from '../../../shared/digest.ts'
import { type Input, InputLog } from '../../../shared/inputs.ts'
import { installedPackageOf } from '../../../shared/packages.ts'
import type { ImportError } from '../../modules.ts'
import { explainBundling, messagesOf, positionOf, unresolved } from './esbuild-errors.ts'
import { HOST } from './file-context.ts'
import { compilerOptions } from './lower.ts'
import { ENTRY, HOSTED, isKit, isSourceFile, withoutAttributes } from './names.ts'
import { fallbackPlugin, hostPlugin, type Platform } from './plugin.ts'
import { noteResolution } from './resolution.ts'

/** Helper files and packages, joined into one script that each lesson evaluates afresh. */
export interface Bundled {
  /** Its name in stack traces. It changes with the code. */
  id: string
  /** An expression: a `BundleFunction`. */
  code: string
  usesKit: boolean
  errors: ImportError[]
  /** A source map, whose sources are relative to the project. */
  map: string
  inputs: Input[]
  /** The files that went into it, relative to the project, and what each imports. */
  sources: Metafile['inputs']
  /** The file that each specifier led to. */
  entries: Record<string, string>
}

/** The folder from which specifiers are resolved, and another to try for those that are not found there. */
export type Folders = [folder: string, fallback?: string]

/** Bundles `specifiers` and all that they import. One that cannot be bundled is left out, and listed in `errors`. */
export async function bundleModules(
  specifiers: string[],
  folders: Folders,
  root: string,
  platform: Platform,
): Promise<Bundled> {
  const log = new InputLog(root)
  const errors: ImportError[] = []
  let result = await attempt(specifiers, folders, root, platform, log)
  if (Array.isArray(result)) {
    for (const specifier of specifiers) {
      const alone = specifiers.length === 1 ? result : await attempt([specifier], folders, root, platform, log)
      if (Array.isArray(alone)) errors.push([specifier, causeOf(alone[0], root)])
    }
    const working = specifiers.filter((specifier) => !errors.some(([broken]) => broken === specifier))
    result = await attempt(working, folders, root, platform, log)
    if (Array.isArray(result)) throw new Error(result[0].text)
  }

  const [map = '', code = ''] = result.outputFiles.map(({ text }) => text)
  const files = Object.entries(result.metafile.inputs)
  const sources = files.filter(([file]) => isSourceFile(file))
  const asked = files.find(([file]) => file.endsWith(ENTRY))?.[1].imports ?? []
  const entries = asked.flatMap(({ original, path: file }) =>
    original && isSourceFile(file) ? [[original, file]] : [],
  )
  const formats = new Set(sources.map(([, { format }]) => format))
  // esbuild wraps a helper without `import` or `export` as if it were CommonJS.
  const plainScripts = files.flatMap(([file, { format }]) => (format || installedPackageOf(file) ? [] : file))
  let body = withNodeDefaults(code)
  if (!formats.has('cjs')) body = `"use strict";${body}`
  else if (formats.size > 1) body = (await import('./strict.ts')).withStrictModules(body, plainScripts)
  return {
    id: `showwork:${digest(code)}`,
    code: `(function (${HOST}, require) {${body}\nreturn ${HOST}.loaders })`,
    usesKit: files.some(([file]) => isKit(file)),
    errors,
    map,
    inputs: log.inputs,
    entries: Object.fromEntries(entries),
    sources: Object.fromEntries(sources),
  }
}

/** In Node every CommonJS module has a default export, but esbuild gives none to one that was compiled from ES syntax. */
function withNodeDefaults(code: string): string {
  return code.replace(/(?<=isNodeMode ?\|\| ?!mod ?\|\| ?)(?=!mod\.__esModule)/, '!("default" in Object(mod))||')
}

async function attempt(
  specifiers: string[],
  [folder, fallback = folder]: Folders,
  root: string,
  platform: Platform,
  log: InputLog,
): Promise<BuildResult<{ write: false; metafile: true }> | [Message, ...Message[]]> {
  const loaders = specifiers.map((each) => JSON.stringify(each)).map((text) => `[${text}]: () => import(${text})`)
  try {
    const result = await build({
      ...compilerOptions,
      stdin: { contents: `${HOST}.loaders = {${loaders}}`, resolveDir: folder, sourcefile: ENTRY },
      absWorkingDir: root,
      outfile: 'modules.js',
      bundle: true,
      write: false,
      metafile: true,
      platform,
      minifyWhitespace: platform === 'browser',
      // esbuild would otherwise give it a value for browsers, which it did not have in the build.
      define: { 'process.env.NODE_ENV': 'process.env.NODE_ENV' },
      format: 'esm',
      keepNames: true,
      // Some packages import their styles, which mean nothing without a page.
      loader: { '.css': 'empty' },
      sourcemap: 'external',
      sourcesContent: false,
      // Ignores any tsconfig.json, which would be one more input to track.
      tsconfigRaw: {},
      plugins: [hostPlugin(root, platform, log), ...(fallback === folder ? [] : [fallbackPlugin(fallback, log)])],
    })
    noteImports(log, result.metafile, root)
    return result
  } catch (thrown) {
    const messages = messagesOf(thrown)
    for (const message of messages) {
      const specifier = unresolved(message)
      const importer = path.resolve(root, message.location?.file ?? ENTRY)
      if (specifier) noteResolution(log, specifier, importer.endsWith(ENTRY) ? folder : path.dirname(importer))
    }
    return messages
  }
}

function noteImports(log: InputLog, { inputs }: Metafile, root: string): void {
  for (const [importer, { imports }] of Object.entries(inputs)) {
    const folder = path.dirname(path.resolve(root, importer))
    for (const { path: file, original = file, external } of imports) {
      if (file.startsWith(`${HOSTED}:`) || file === '<runtime>') continue
      const found = external ? undefined : path.resolve(root, withoutAttributes(file))
      noteResolution(log, original, folder, found)
      if (found) log.file('content', found)
    }
  }
}

function causeOf(message: Message, root: string): ImportError[1] {
  const file = message.location?.file
  const frames = file && !file.endsWith(ENTRY) ? [{ file: path.resolve(root, file), ...positionOf(message) }] : []
  const cause = { ...explainBundling(message), frames }
  // A lesson's path, without its `./` or its `.md`.
  const lesson = unresolved(message)
    ?.replace(/^(?!\.)\/?/, './')
    .replace(/(?<!\.md)$/i, '.md')
  const isLesson = file?.endsWith(ENTRY) && lesson && existsSync(path.resolve(root, path.dirname(file), lesson))
  return isLesson ? { ...cause, remedy: `Did you mean the lesson \`${lesson}\`?` } : cause
}
