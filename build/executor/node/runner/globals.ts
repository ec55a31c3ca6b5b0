import nodeUrl from 'node:url'
import { runInNewContext } from 'node:vm'
import { UserError } from '../../../shared/user-error.ts'
import { useEnglish } from '../../english.ts'
import { observedPerformance, observeRandomness } from './builtins.ts'
import { observeClock, readsClock } from './clock.ts'
import { observed, observeMethod } from './observe.ts'
import { hideBookkeeping } from './printing.ts'
import { nodeProcess } from './process.ts'
import { cannotTrack, retire, retirementReason, session, shared, unobserved } from './session.ts'
import { framesOf } from './stack.ts'
import { cancelTimers, observeTimers } from './timers.ts'

/** Node's globals whose state can all be seen from outside. Using any other makes a lesson the process's last. */
const transparent =
  /^(?:global|Buffer|URL|URLSearchParams|Text(?:En|De)coder|atob|btoa|structuredClone|queueMicrotask|DOMException|Event|EventTarget|(?:set|clear)(?:Timeout|Interval|Immediate))$/

/**
 * From Node 22 on, merely inspecting the globals loads undici, which uses some of them then and a little later. So a use
 * counts only with a lesson's code on the stack.
 */
function retireIfLessons(reason: string): void {
  if (session() && !retirementReason() && framesOf(new Error()).length > 0) retire(reason)
}

/** Prepares the globals, once, and remembers them as they are before any lesson. */
export function prepareGlobals(): void {
  // Windows takes the locale from the user's settings, whatever `LC_ALL` says.
  if (nodeProcess.platform === 'win32') useEnglish()
  observeClock()
  observeTimers()
  unrefStandardError()
  hideBookkeeping()
  Math.random = function random() {
    return session()?.execution.random() ?? 0.5
  }
  // A small buffer would lie in a pool, among what earlier lessons left there.
  Buffer.poolSize = 0
  observeMethod(nodeUrl.URL, 'createObjectURL', () => cannotTrack('uses true randomness'))
  // These can run a lesson's code after it has ended.
  globalThis.FinalizationRegistry = observed(FinalizationRegistry, () => retireIfLessons('uses FinalizationRegistry'))
  observeMethod(Atomics, 'waitAsync', () => retire('calls Atomics.waitAsync'))

  watchResults(Intl.Segmenter.prototype, 'segment')

  const standard = new Set<string>(runInNewContext('Object.getOwnPropertyNames(globalThis)'))
  standard.delete('console')
  standard.delete('WebAssembly')
  for (const name of Object.getOwnPropertyNames(globalThis)) if (!standard.has(name)) gate(name)

  for (const root of [globalThis, UserError, ...unnamedIntrinsics()]) shared.watch(root)
  // Those that were made as samples.
  cancelTimers()
}

/** Some of Node's modules open it as they load, and an open pipe would count as work that a lesson left running. */
function unrefStandardError(): void {
  const open = Object.getOwnPropertyDescriptor(nodeProcess, 'stderr')?.get as () => NodeJS.WriteStream
  Object.defineProperty(nodeProcess, 'stderr', { get: () => open.call(nodeProcess).unref() })
}

/** Puts a getter before one of Node's globals, so that it is loaded and watched only if a lesson uses it. */
function gate(name: string): void {
  const original = Object.getOwnPropertyDescriptor(globalThis, name) as PropertyDescriptor
  if (!original.configurable) return
  let loaded: { value: unknown } | undefined
  const property: PropertyDescriptor = {
    configurable: true,
    enumerable: original.enumerable,
    get() {
      const current = session()
      if (current && name === 'process') return current.process
      if (current && name === 'console') return current.execution.console
      loaded ??= { value: unobserved(load) }
      if (name === 'navigator') cannotTrack('asks about the machine')
      if (current && (transparent.test(name) || name === 'performance')) shared.watch(loaded.value)
      else retireIfLessons(`uses ${name}`)
      return loaded.value
    },
    set(value) {
      Object.defineProperty(globalThis, name, { value, writable: true, configurable: true })
    },
  }
  function load(): unknown {
    const value = original.get ? original.get.call(globalThis) : original.value
    // A lazy global replaces its own property when first read.
    Object.defineProperty(globalThis, name, property)
    return withObservers(name, value)
  }
  Object.defineProperty(globalThis, name, property)
}

function withObservers(name: string, value: object): unknown {
  if (name === 'performance') return observedPerformance(value)
  if (name === 'crypto') observeRandomness(value)
  if (name === 'File') return observed(value, ([, , options]) => Object(options).lastModified ?? readsClock())
  return /^(?:fetch|WebSocket|EventSource)$/.test(name) ? observed(value, () => cannotTrack('uses the network')) : value
}

/** Watches the prototype of what a method returns, where making a sample in advance would be slow. */
function watchResults(owner: object, name: string): void {
  const value = new Proxy(Reflect.get(owner, name), {
    apply(method, self, values) {
      const result = Reflect.apply(method, self, values)
      shared.watch(Object.getPrototypeOf(result))
      return result
    },
  })
  Object.defineProperty(owner, name, { value })
}

/** Objects whose prototypes no global leads to. */
function unnamedIntrinsics(): unknown[] {
  const iterators = [[], new Map(), new Set(), ''].map((iterable) => iterable[Symbol.iterator]())
  // Iterator helpers came with Node 22.
  const wrapped = Reflect.get(globalThis, 'Iterator')?.from({ next() {} })
  const helpers = wrapped ? [wrapped, wrapped.drop(0)] : []
  const functions = [function* () {}, async () => {}, async function* () {}]
  const timers = [setTimeout(() => {}), setImmediate(() => {})]
  const samples = [
    ...iterators,
    ...helpers,
    new nodeUrl.URLSearchParams().keys(),
    ''.matchAll(/./g),
    ...functions,
    ...timers,
  ]
  return samples.map((sample) => Object.getPrototypeOf(sample))
}
