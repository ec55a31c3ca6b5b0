import Module, { createRequire, isBuiltin } from 'node:module'
import path from 'node:path'
import { types } from 'node:util'
import { UserError } from '../../../shared/user-error.ts'
import { noteResolution } from '../modules/resolution.ts'
import { readsClock } from './clock.ts'
import { observeFiles } from './files.ts'
import { observedDeeply, observeMethod } from './observe.ts'
import { cannotTrack, retire, session, shared, unobserved } from './session.ts'

/** All their state can be seen from outside, so the process goes on if they are left as they were. */
const transparent = new Set([
  'assert',
  'buffer',
  'events',
  'fs',
  'path',
  'querystring',
  'string_decoder',
  'url',
  'util',
])

/** They compute from their arguments alone, but may leave state or work behind. */
const selfContained = new Set([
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
])

/** They reach beyond the lesson, but write no file. Any module that is in none of these lists might. */
const readOnly = /^(?:dgram|dns|https?|http2|net|os|tls)$/

const reasons: [RegExp, string][] = [
  [/^(?:child_process|cluster|worker_threads)$/, 'starts a process'],
  [/^(?:dgram|dns|https?|http2|net|tls)$/, 'uses the network'],
]

const nativeRequire = createRequire(process.execPath)
const prepared = new Map<string, unknown>()

/** One of Node's modules, as a lesson gets it. A module that is not known to be harmless is taken not to be. */
export function builtin(specifier: string): unknown {
  const name = specifier.replace(/^node:/, '')
  const family = name.split('/')[0] as string
  if (name === 'process') return session()?.process
  if (name === 'console') return session()?.execution.console
  if (!isBuiltin(specifier)) {
    throw new UserError(
      `Node has no module \`${specifier}\`.`,
      'Check its spelling, and that this version of Node has it.',
    )
  }
  if (!transparent.has(family)) retire(`imports node:${family}`)
  if (family === 'module') observeRequire()
  if (!prepared.has(name))
    prepared.set(
      name,
      unobserved(() => prepare(nativeRequire(`node:${name}`), family)),
    )
  return prepared.get(name)
}

function prepare(module: object, family: string): unknown {
  // Node's other modules can read files too: `readline` through a stream, say.
  observeFiles()
  if (family === 'crypto') observeRandomness(module)
  if (transparent.has(family)) shared.watch(module, true)
  if (transparent.has(family) || selfContained.has(family)) return module
  const reason = reasons.find(([pattern]) => pattern.test(family))?.[1]
  if (family === 'perf_hooks') return { ...module, performance: globalThis.performance }
  if (family === 'child_process') keepInProcessGroup(module as typeof import('node:child_process'))
  const isOpaque = !readOnly.test(family)
  return observedDeeply(module, (name) => cannotTrack(reason ?? `calls ${family}.${name}`, { isOpaque }))
}

/** A `detached` child would have a process group of its own, and so outlive the lesson. */
function keepInProcessGroup({ ChildProcess }: typeof import('node:child_process')): void {
  observeMethod(ChildProcess.prototype, 'spawn', ([options]) => Object.assign(options as object, { detached: false }))
}

/** Takes `node:crypto`, or the Web Crypto object. */
export function observeRandomness(crypto: object): void {
  const note = (): void => cannotTrack('uses true randomness')
  const { webcrypto = crypto } = crypto as { webcrypto?: object }
  const draws = /random|rng|prng|^generate|^sign$|^createSign$|^create(?:ECDH|DiffieHellman)|^(?:publicE|e)ncrypt$/i
  const subtle = Object.getPrototypeOf(Reflect.get(webcrypto, 'subtle'))
  for (const owner of new Set([crypto, Object.getPrototypeOf(webcrypto), subtle])) {
    for (const name of Object.getOwnPropertyNames(owner).filter((key) => draws.test(key))) {
      if (Object.getOwnPropertyDescriptor(owner, name)?.writable) observeMethod(owner, name, note)
    }
  }
}

export function observedPerformance(performance: object): object {
  return new Proxy(performance, {
    get(target, key) {
      const value: unknown = Reflect.get(target, key)
      if (typeof value !== 'function') {
        if (value !== undefined) readsClock()
        return value
      }
      return (...values: unknown[]) => {
        readsClock()
        if (key !== 'now') retire(`calls performance.${String(key)}`)
        return value.apply(target, values)
      }
    },
  })
}

interface Loader {
  _load(request: string, parent?: NodeJS.Module): unknown
  _resolveFilename(request: string, parent?: NodeJS.Module): string
}

let observingRequire = false

/** Node's own `require` keeps its modules for the life of the process, and finds them without `node:fs`. */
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
    if (types.isModuleNamespaceObject(exports)) cannotTrack('loads an ES module with `require`')
    return exports
  }
  loader._resolveFilename = (request, parent, ...rest) => {
    const log = session()?.log
    let found: string | undefined
    try {
      found = unobserved(() => resolve.call(loader, request, parent, ...rest))
      return found
    } finally {
      if (found?.endsWith('.node')) cannotTrack('loads a native add-on', { isOpaque: true })
      if (log && !isBuiltin(request)) {
        unobserved(() => noteResolution(log, request, path.dirname(parent?.filename ?? ''), found))
        unobserved(() => found && log.file('content', found))
      }
    }
  }
}
