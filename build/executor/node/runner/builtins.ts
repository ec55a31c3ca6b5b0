import Module, { createRequire, isBuiltin } from 'node:module'
import path from 'node:path'
import { types } from 'node:util'
import { UserError } from '../../../shared/user-error.ts'
import { noteResolution } from '../bundling/resolution.ts'
import { observeFiles } from './fs-hooks.ts'
import { observedDeeply, observeMethod } from './observe.ts'
import { markUntracked, retire, session, sharedState, unobserved } from './session.ts'

/** All their state is in properties that a `ChangeDetector` can compare, so the runner can be reused after them. */
const inspectable = ['assert', 'buffer', 'events', 'fs', 'path', 'querystring', 'string_decoder', 'url', 'util']

/** A lesson that uses these can be cached, but they may leave hidden state or pending work behind. */
const selfContained = [
  'async_hooks',
  'constants',
  'crypto',
  'module',
  'punycode',
  'readline',
  'stream',
  'timers',
  'tty',
  'zlib',
]

const network = ['dgram', 'dns', 'http', 'http2', 'https', 'net', 'tls']
const subprocesses = ['child_process', 'cluster', 'worker_threads']

const nativeRequire = createRequire(process.execPath)
const prepared = new Map<string, unknown>()

export const loadedBuiltins = (): object[] => [...prepared.values()] as object[]

/** One of Node's modules, as a lesson gets it. Unless it is in a list above, using it prevents caching. */
export function builtin(specifier: string): unknown {
  const name = specifier.replace(/^node:/, '')
  const family = name.split('/')[0] as string
  if (name === 'process') return session()?.process
  if (name === 'console') return session()?.execution.console
  if (!isBuiltin(specifier)) {
    const remedy = 'Check its spelling, and that this version of Node has it.'
    throw new UserError(`Node has no module \`${specifier}\`.`, remedy)
  }
  if (!inspectable.includes(family)) retire(`imports node:${family}`)
  if (family === 'module') observeRequire()
  const module = prepared.get(name) ?? unobserved(() => prepare(nativeRequire(`node:${name}`), family))
  prepared.set(name, module)
  return module
}

function prepare(module: object, family: string): unknown {
  // Node's other modules can read files too: `readline` through a stream, say.
  observeFiles()
  if (family === 'crypto') observeRandomness(module)
  if (inspectable.includes(family)) sharedState.watch(module, true)
  if (inspectable.includes(family) || selfContained.includes(family)) return module
  if (family === 'perf_hooks') return { ...module, performance: globalThis.performance }
  if (family === 'child_process') {
    const { prototype } = (module as typeof import('node:child_process')).ChildProcess
    // A `detached` child would have a process group of its own, and so outlive the lesson.
    observeMethod(prototype, 'spawn', ([options]) => Object.assign(options as object, { detached: false }))
  }
  return observedDeeply(module, (name) => {
    if (network.includes(family)) markUntracked('uses the network')
    else if (subprocesses.includes(family)) markUntracked('starts a process', 'subprocess')
    // `os` uses no files, but any other module might.
    else markUntracked(`calls ${family}.${name}`, family === 'os' ? 'impure' : 'native')
  })
}

/** Takes `node:crypto`, or the Web Crypto object. */
export function observeRandomness(crypto: object): void {
  const note = (): void => markUntracked('uses true randomness')
  const { webcrypto = crypto } = crypto as { webcrypto?: object }
  const isRandom = /random|rng|prng|^generate|^sign$|^createSign$|^create(?:ECDH|DiffieHellman)|^(?:publicE|e)ncrypt$/i
  const subtle = Object.getPrototypeOf(Reflect.get(webcrypto, 'subtle'))
  for (const owner of new Set([crypto, Object.getPrototypeOf(webcrypto), subtle])) {
    for (const name of Object.getOwnPropertyNames(owner).filter((key) => isRandom.test(key))) {
      if (Object.getOwnPropertyDescriptor(owner, name)?.writable) observeMethod(owner, name, note)
    }
  }
}

interface Loader {
  _load(request: string, parent?: NodeJS.Module): unknown
  _resolveFilename(request: string, parent?: NodeJS.Module): string
}

let observingRequire = false

/** Node's own `require` caches modules for the life of the process, and resolves them without calling `node:fs`. */
export function observeRequire(): void {
  retire("uses Node's own `require`")
  if (observingRequire) return
  observingRequire = true
  observeFiles()
  const loader = Module as unknown as Loader
  const { _load: load, _resolveFilename: resolve } = loader
  loader._load = (request, ...rest) => {
    const current = session()
    if (current && request === 'showwork') return current.execution.kit
    if (current && isBuiltin(request)) return builtin(request)
    const exports = load.call(loader, request, ...rest)
    if (types.isModuleNamespaceObject(exports)) markUntracked('loads an ES module with `require`')
    return exports
  }
  loader._resolveFilename = (request, parent, ...rest) => {
    const log = session()?.log
    let found: string | undefined
    try {
      found = unobserved(() => resolve.call(loader, request, parent, ...rest))
      return found
    } finally {
      if (found?.endsWith('.node')) markUntracked('loads a native add-on', 'native')
      if (log && !isBuiltin(request)) {
        unobserved(() => noteResolution(log, request, path.dirname(parent?.filename ?? ''), found))
        unobserved(() => found && log.file('content', found))
      }
    }
  }
}
