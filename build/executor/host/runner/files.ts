import fs from 'node:fs'
import path from 'node:path'
import { fileURLToPath } from 'node:url'
import { type FileInputKind, projectPath } from '../inputs.ts'
import { printAs } from './printing.ts'
import { cannotTrack, retire, session, shared, unobserved } from './session.ts'

/** How much each function learns of its path. One that is in neither list is taken to write. */
const readers: Record<string, FileInputKind[]> = {
  readFile: ['content'],
  open: ['content'],
  openAsBlob: ['content'],
  readdir: ['entries'],
  opendir: ['entries'],
  stat: ['size'],
  lstat: ['link', 'size'],
  exists: ['exists'],
  access: ['exists'],
  realpath: ['link'],
  readlink: ['link'],
}

/** These take a descriptor that `open` has accounted for, or go through `open` themselves. */
const indirect = /^(?:read|readv|close|fstat|createReadStream|_.*|[A-Z].*)$/
const unpredictable = /^(?:watch|watchFile|unwatchFile|statfs|glob)$/
const inconstantStats = ['dev', 'ino', 'mode', 'uid', 'gid', 'nlink', 'blocks', 'atime', 'mtime', 'ctime', 'birthtime']

let observing = false

/** Patches `node:fs` itself, so that streams, packages and `require` are seen too. */
export function observeFiles(): void {
  if (observing) return
  observing = true
  for (const module of [fs, fs.promises]) {
    for (const name of Object.keys(module)) observeFunction(module, name, name.replace(/Sync$/, ''))
  }
  for (const realpath of [fs.realpath, fs.realpathSync]) observeFunction(realpath, 'native', 'realpath')
}

function observeFunction(owner: object, name: string, action: string): void {
  const original: unknown = Reflect.get(owner, name)
  if (typeof original !== 'function' || (indirect.test(action) && action !== 'fstat')) return
  const value = new Proxy(original, {
    apply(target, self, values: unknown[]) {
      if (!session()) return Reflect.apply(target, self, values)
      if (action !== 'fstat') noteCall(action, values)
      if (!/^[fl]?stat$/.test(action) && !(action === 'open' && owner === fs.promises))
        return Reflect.apply(target, self, values)
      const callback = values.at(-1)
      if (typeof callback === 'function') {
        return Reflect.apply(
          target,
          self,
          values.with(-1, (failure: unknown, stats: unknown) => callback(failure, guard(stats))),
        )
      }
      return guard(Reflect.apply(target, self, values))
    },
  })
  Object.defineProperty(owner, name, { value, writable: true, enumerable: true, configurable: true })
}

function noteCall(action: string, [target, options]: unknown[]): void {
  const kinds = Object.hasOwn(readers, action) ? readers[action] : undefined
  if (unpredictable.test(action)) {
    retire()
    cannotTrack(`calls fs.${action}`)
  } else if (!kinds || opensToWrite(action, options)) cannotTrack('writes a file')
  else if (action === 'access' && typeof options === 'number' && options !== 0)
    cannotTrack("checks a file's permissions")
  else {
    const recursive = (options as { recursive?: boolean } | undefined)?.recursive
    for (const kind of kinds) notePath(kind === 'entries' && recursive ? 'tree' : kind, target)
  }
}

function opensToWrite(action: string, options: unknown): boolean {
  const flag = action === 'open' ? options : (options as { flag?: unknown } | undefined)?.flag
  return typeof flag === 'number' ? flag !== fs.constants.O_RDONLY : typeof flag === 'string' && /[wa+]/.test(flag)
}

/** Notes a path as the lesson gave it. Anything else is a descriptor, or will be refused by Node. */
export function notePath(kind: FileInputKind, target: unknown): void {
  const current = session()
  const isUrl = typeof target === 'object' && target !== null && 'protocol' in target && target.protocol === 'file:'
  if (!current || !(isUrl || typeof target === 'string' || target instanceof Uint8Array)) return
  const given = isUrl ? fileURLToPath(target as URL) : Buffer.from(target as string).toString()
  const file = path.resolve(given)
  // The runner's own chunks load when first needed, and are no input of the lesson's.
  if (path.dirname(file) === import.meta.dirname) return
  const inProject = projectPath(current.job.root, file)
  // An absolute path out of the project does not move with it. `link/..` is not the same as nothing.
  const name = inProject.startsWith('..') && path.isAbsolute(given) ? file : inProject
  const real = given.includes('..') ? unobserved(() => realPathOf(given)) : file
  const fingerprint = unobserved(() => current.log.file(kind, file, name))
  if (real !== unobserved(() => (real === file ? file : realPathOf(file))))
    cannotTrack('leaves a linked folder by `..`')
  if (fingerprint === 'device' || /^\/(?:proc|sys)\//.test(file)) cannotTrack(`reads ${file}`)
}

function realPathOf(file: string): string | undefined {
  return fs.existsSync(file) ? fs.realpathSync.native(file) : undefined
}

/** Makes a file's times and owner, which differ between checkouts, tell when they are read. */
function guard(result: unknown): unknown {
  if (result instanceof Promise) return result.then(guard)
  if (typeof result !== 'object' || result === null) return result
  shared.watch(Object.getPrototypeOf(result))
  if ('stat' in result) {
    const stat = (result.stat as (options: unknown) => unknown).bind(result)
    return Object.assign(result, { stat: (options: unknown) => guard(stat(options)) })
  }
  const note = (): void => cannotTrack("reads a file's times or owner")
  // Printing looks through a proxy.
  printAs(result, function () {
    note()
    return this
  })
  return new Proxy(result, {
    get(stats, key) {
      if (typeof key === 'string' && inconstantStats.includes(key.replace(/[MN]s$/, ''))) note()
      const value: unknown = Reflect.get(stats, key)
      return typeof value === 'function' && key !== 'constructor' ? value.bind(stats) : value
    },
    ownKeys(stats) {
      note()
      return Reflect.ownKeys(stats)
    },
  })
}
