// This folder is compiled into exported scripts and notebooks, and runs there under Node or Deno.
import fs from 'node:fs'
import { createRequire, isBuiltin } from 'node:module'
import os from 'node:os'
import path from 'node:path'
import { pathToFileURL } from 'node:url'
import type { Module } from '../../../executor/compile/runtime.ts'
import { useEnglish } from '../../../executor/english.ts'
import type { Drawing } from '../../../executor/kit/kit.ts'
import { seededRng } from '../../../executor/kit/rng.ts'
import { metaFor } from '../../../executor/node/modules/meta.ts'
import type { Loaders, ModuleHost } from '../../../executor/node/protocol.ts'
import type { Parcel } from '../../description.ts'

/** A `Bundle`'s code, evaluated. */
export type Modules = (host: ModuleHost, require: NodeJS.Require) => Loaders

export interface Surroundings {
  /** The folder in which the process was started. */
  start: string
  meta: ImportMeta
  import(specifier: string): Promise<Module>
  readBytes(file: string): Promise<Uint8Array>
}

/** Gives the process what a build gives a lesson: its time zone, locale, random numbers, files and modules. */
export function surround(
  parcel: Omit<Parcel, 'modules'>,
  modules: Modules | undefined,
  kit: () => object,
): Surroundings {
  process.env.TZ = 'UTC'
  if (new Intl.NumberFormat().resolvedOptions().locale !== 'en-US') useEnglish()
  const rng = seededRng(0, 0)
  Math.random = () => rng.random()

  const start = process.cwd()
  const hasFiles = Object.keys({ ...parcel.files, ...parcel.seen }).length > 0
  const root = hasFiles ? unpackFiles(parcel) : start
  const file = path.join(root, hasFiles ? parcel.file : path.basename(parcel.file))
  const folder = path.dirname(file)
  process.chdir(folder)
  const require = createRequire(path.join(start, 'index.js'))
  let loaders: Loaders | undefined

  async function importFrom(from: string, specifier: string): Promise<Module> {
    if (specifier === 'showwork') return kit() as Module
    if (isBuiltin(specifier)) return { ...require(specifier), default: require(specifier) }
    loaders ??= modules?.(host, require) ?? {}
    const target = (name: string, base: string): string => (name.startsWith('.') ? path.resolve(base, name) : name)
    const bundled = Object.entries(loaders).find(([name]) => target(name, folder) === target(specifier, from))
    return await (bundled?.[1]() ??
      import(specifier.startsWith('.') ? pathToFileURL(locate(specifier, from)).href : specifier))
  }
  /** A file that the lesson did not bring may be the reader's own. */
  function locate(name: string, from: string): string {
    return fs.existsSync(path.resolve(from, name)) ? path.resolve(from, name) : path.resolve(start, name)
  }
  const host: ModuleHost = {
    get kit() {
      return kit()
    },
    builtin: require,
    meta: (name) => metaFor(path.join(root, name)),
    require: (name) => createRequire(path.join(root, name)),
    importFrom: (name) => (specifier) => importFrom(path.dirname(path.join(root, name)), String(specifier)),
  }
  return {
    start,
    meta: metaFor(file),
    import: (specifier) => importFrom(folder, specifier),
    readBytes: async (name) => fs.readFileSync(locate(name, folder)),
  }
}

/** A temporary folder stands for the project, so that nothing of the reader's is overwritten. */
function unpackFiles({ file, files, seen }: Omit<Parcel, 'modules'>): string {
  const root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'showwork-')))
  process.once('exit', () => {
    process.chdir(os.tmpdir())
    fs.rmSync(root, { recursive: true, force: true })
  })
  function write(name: string, content: Uint8Array | undefined): void {
    fs.mkdirSync(path.join(root, content ? path.dirname(name) : name), { recursive: true })
    if (content) fs.writeFileSync(path.join(root, name), content)
  }
  write(path.dirname(file), undefined)
  for (const [name, size] of Object.entries(seen)) write(name, size === 'folder' ? undefined : new Uint8Array(size))
  for (const [name, data] of Object.entries(files)) write(name, Buffer.from(data, 'base64'))
  return root
}

export function requireDrawing(drawing: Drawing | undefined): Drawing {
  if (drawing) return drawing
  throw new Error('The lesson drew nothing, so it was exported without `Plot` and `figure`.')
}
