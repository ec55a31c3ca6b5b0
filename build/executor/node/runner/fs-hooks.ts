import fs from 'node:fs'
import path from 'node:path'
import { fileURLToPath } from 'node:url'
import type { FileInputKind } from '../../../shared/inputs.ts'
import { projectPath } from '../../../shared/paths.ts'
import { isOpaque } from '../protocol.ts'
import { beginFileCall } from './active-work.ts'
import { opened } from './descriptors.ts'
import { markUntracked, retire, session, unobserved } from './session.ts'
import { observeStats } from './stats.ts'

/** What a function does to a path: it reads this kind of input, overwrites or removes it, or changes it in part. */
type Use = FileInputKind | 'replace' | 'change'

/** The uses of each function's first and second argument. A function that is not listed changes its first. */
const uses: Record<string, [first: Use[], second?: Use[]]> = {
  readFile: [['content']],
  open: [['content']],
  openAsBlob: [['content']],
  readdir: [['entries']],
  opendir: [['entries']],
  stat: [['size']],
  lstat: [['link', 'size']],
  exists: [['exists']],
  access: [['exists']],
  realpath: [['link']],
  readlink: [['link']],
  writeFile: [['replace']],
  createWriteStream: [['replace']],
  rm: [['replace']],
  rmdir: [['replace']],
  unlink: [['replace']],
  copyFile: [['content'], ['replace']],
  cp: [['content', 'tree'], ['change']],
  link: [[], ['replace']],
  symlink: [[], ['replace']],
  rename: [['replace'], ['replace']],
  // The argument is only a prefix, so the result is noted.
  mkdtemp: [[]],
  mkdtempDisposable: [[]],
  fstat: [[]],
}

/** What to do with a function's result, whether it is returned, promised or given to a callback. */
const resultObservers: Record<string, (result: unknown) => unknown> = {
  stat: observeStats,
  lstat: observeStats,
  fstat: observeStats,
  open(result) {
    opened.add(result)
    return observeStats(result)
  },
  mkdtemp: noteTemporaryFolder,
  mkdtempDisposable: noteTemporaryFolder,
}

/** These take a descriptor that was logged at `open`, or call `open` themselves, or are classes or private. */
const indirect = /^(?:read|readv|close|createReadStream|_.*|[A-Z].*)$/
const unpredictable = /^(?:watch|watchFile|unwatchFile|statfs|glob)$/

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
  if (indirect.test(action)) return
  const original: unknown = Reflect.get(owner, name)
  if (typeof original !== 'function') return
  const observeResult = resultObservers[action] ?? ((result) => result)
  const value = new Proxy(original, {
    apply(target, self, values: unknown[]) {
      if (!session()) return Reflect.apply(target, self, values)
      noteCall(action, values)
      const callback = values.at(-1)
      if (typeof callback !== 'function') {
        const result = Reflect.apply(target, self, values)
        return result instanceof Promise ? result.finally(beginFileCall()).then(observeResult) : observeResult(result)
      }
      const end = beginFileCall()
      function observedCallback(this: unknown, ...results: unknown[]): unknown {
        end()
        if (results.length > 1) results[1] = observeResult(results[1])
        return Reflect.apply(callback as () => unknown, this, results)
      }
      return Reflect.apply(target, self, values.with(-1, observedCallback))
    },
  })
  Object.defineProperty(owner, name, { value, writable: true, enumerable: true, configurable: true })
}

function noteCall(action: string, values: unknown[]): void {
  const options = values[action === 'writeFile' || action === 'appendFile' ? 2 : 1]
  if (unpredictable.test(action)) {
    retire(`calls fs.${action}`)
    markUntracked(`calls fs.${action}`)
  } else if (action === 'access' && typeof options === 'number' && options !== 0) {
    markUntracked("checks a file's permissions")
  } else {
    const isRecursive = (options as { recursive?: boolean } | undefined)?.recursive
    const byArgument = usesByFlag(action, options) ?? uses[action] ?? [['change']]
    for (const [index, ofPath = []] of byArgument.entries()) {
      for (const use of ofPath) {
        if (use === 'replace' || use === 'change') noteWrite(use, values[index])
        else noteRead(use === 'entries' && isRecursive ? 'tree' : use, values[index])
      }
    }
  }
}

/** The flags with which a file is opened overrule `uses`. */
function usesByFlag(action: string, options: unknown): [Use[]] | undefined {
  const flags = action === 'open' ? options : (Object(options).flag ?? Object(options).flags)
  if (typeof flags === 'number') return flags === fs.constants.O_RDONLY ? undefined : [['content', 'change']]
  if (typeof flags !== 'string' || !/[wa+]/.test(flags)) return undefined
  return [flags.includes('w') ? ['replace'] : flags.includes('+') ? ['content', 'change'] : ['change']]
}

function noteTemporaryFolder(result: unknown): unknown {
  noteWrite('replace', (result as { path?: string } | undefined)?.path ?? result)
  return result
}

function noteWrite(use: 'replace' | 'change', target: unknown): void {
  markUntracked('writes a file')
  const given = pathIn(target)
  const log = session()?.log
  if (given !== undefined) unobserved(() => log?.write(path.resolve(given), use === 'replace'))
}

/** Notes a path as the lesson gave it. */
export function noteRead(kind: FileInputKind, target: unknown): void {
  const current = session()
  const given = pathIn(target)
  if (!current || given === undefined) return
  const file = path.resolve(given)
  // The runner loads chunks of its own code on demand, and those are not the lesson's inputs.
  if (path.dirname(file) === import.meta.dirname) return
  // `link/..` is the folder above the symlink's target, which `path.resolve` does not know.
  if (given.includes('..') && targetOf(given) !== targetOf(file)) markUntracked('leaves a linked folder by `..`')
  const inProject = projectPath(current.job.root, file)
  // An absolute path out of the project does not move with it.
  const name = inProject.startsWith('..') && path.isAbsolute(given) ? file : inProject
  // These files differ at every read, so their fingerprints could never be confirmed.
  const isLive = /^\/(?:proc|sys)\//.test(file)
  if (isLive || unobserved(() => current.log.read(kind, file, name, isOpaque(current.untracked))) === 'device')
    markUntracked(`reads ${file}`)
}

/** Anything else is a descriptor, or will be refused by Node. */
function pathIn(target: unknown): string | undefined {
  if (typeof target === 'string' || target instanceof Uint8Array) return Buffer.from(target as string).toString()
  const isUrl = typeof target === 'object' && target !== null && 'protocol' in target && target.protocol === 'file:'
  return isUrl ? fileURLToPath(target as URL) : undefined
}

/** The real path of a file that exists. */
export function targetOf(file: string): string | undefined {
  return unobserved(() => (fs.existsSync(file) ? fs.realpathSync.native(file) : undefined))
}
