// Loads the compiled chunks through V8's code cache, since Node 20 lacks `module.enableCompileCache`. It halves start-up time.
import { readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import path from 'node:path'
import { Script } from 'node:vm'

/** What a chunk requires in order to get this very module, and not a copy. */
export const SELF = 'showwork:code-cache'

const suffix = `.${process.versions.v8}-${process.arch}.cache`
const { pid } = process
const modules = new Map<string, { exports: object }>()
const uncached = new Map<string, Script>()

export function loadChunk(file: string): object {
  const known = modules.get(file)
  if (known) return known.exports
  const module = { exports: {} }
  modules.set(file, module)
  const cachedData = unlessThrown(() => readCache(file))
  const script = new Script(readFileSync(file, 'utf8'), { filename: file, cachedData })
  if (!cachedData) uncached.set(file, script)
  const folder = path.dirname(file)
  const require = (id: string): unknown => {
    if (id === SELF) return { saveCodeCache }
    return id.startsWith('./') ? loadChunk(path.join(folder, id)) : createRequire(file)(id)
  }
  script.runInThisContext()(module, require, folder)
  module.exports = withPlainFunctions(module.exports)
  return module.exports
}

/** Stack traces would show the path at which a cache was made, so a cache file ends with that path and is used only there. */
function readCache(file: string): Buffer | undefined {
  const [bytes, trailer] = [readFileSync(file + suffix), trailerFor(file)]
  return bytes.subarray(-trailer.length).equals(trailer) ? bytes.subarray(0, -trailer.length) : undefined
}

function trailerFor(file: string): Buffer {
  return Buffer.from(`\0${file}`)
}

/** esbuild makes exports getters, for live bindings. A function needs none, and is called faster without. */
function withPlainFunctions(exports: object): object {
  const functions = Object.entries(exports).filter(([, value]) => typeof value === 'function')
  return Object.setPrototypeOf(Object.fromEntries(functions), exports)
}

/** Best called late: the cache holds the functions that have run so far. */
export function saveCodeCache(): void {
  for (const [file, script] of uncached) {
    unlessThrown(() => {
      const temporary = `${file}.${pid}${suffix}`
      writeFileSync(temporary, Buffer.concat([script.createCachedData(), trailerFor(file)]))
      try {
        renameSync(temporary, file + suffix)
      } catch {
        // Windows does not replace a file that another process is reading.
        rmSync(temporary)
      }
    })
  }
  uncached.clear()
}

/** The cache may be missing and the installation read-only. Neither costs more than time. */
function unlessThrown<Result>(work: () => Result): Result | undefined {
  try {
    return work()
  } catch {
    return undefined
  }
}
