import nodeUrl from 'node:url'
import { runInNewContext } from 'node:vm'
import { UserError } from '../../../shared/user-error.ts'
import { useEnglish } from '../../english.ts'
import { unnamedIntrinsics, watchSegments } from '../../shared-state/intrinsics.ts'
import { observeRandomness } from './builtins.ts'
import { observeClock, observedPerformance, readsClock } from './clock.ts'
import { observed, observeMethod } from './observe.ts'
import { hideInternalFields } from './printing.ts'
import { markUntracked, nodeProcess, retire, retirementReason, session, sharedState, unobserved } from './session.ts'
import { framesOf } from './stack.ts'
import { cancelTimers, observeTimers } from './timers.ts'

/** Node's globals whose whole state a `ChangeDetector` can compare. Using any other retires the runner. */
const inspectable =
  /^(?:global|Buffer|URL|URLSearchParams|Text(?:En|De)coder|atob|btoa|structuredClone|queueMicrotask|DOMException|Event|EventTarget|(?:set|clear)(?:Timeout|Interval|Immediate))$/

/**
 * From Node 22 on, merely inspecting the globals loads undici, which uses some of them then and a little later. So a use
 * counts only with a lesson's code on the stack.
 */
function retireIfLessonIsCaller(reason: string): void {
  if (session() && !retirementReason() && framesOf(new Error()).length > 0) retire(reason)
}

/** Patches the globals, once, and records their state before any lesson. */
export function prepareGlobals(): void {
  // Windows takes the locale from the user's settings, whatever `LC_ALL` says.
  if (nodeProcess.platform === 'win32') useEnglish()
  observeClock()
  observeTimers()
  unrefStandardError()
  hideInternalFields()
  watchSegments((prototype) => sharedState.watch(prototype))
  Math.random = function random() {
    return session()?.execution.random() ?? 0.5
  }
  // Small buffers would share an ArrayBuffer with bytes that earlier lessons left there.
  Buffer.poolSize = 0
  observeMethod(nodeUrl.URL, 'createObjectURL', () => markUntracked('uses true randomness'))
  // These can run a lesson's code after it has ended.
  observeMethod(globalThis, 'FinalizationRegistry', () => retireIfLessonIsCaller('uses FinalizationRegistry'))
  observeMethod(Atomics, 'waitAsync', () => retire('calls Atomics.waitAsync'))

  const standard = new Set<string>(runInNewContext('Object.getOwnPropertyNames(globalThis)'))
  standard.delete('console')
  standard.delete('WebAssembly')
  for (const name of Object.getOwnPropertyNames(globalThis)) if (!standard.has(name)) intercept(name)

  const timers = [setTimeout(() => {}), setImmediate(() => {})].map((timer) => Object.getPrototypeOf(timer))
  for (const root of [globalThis, UserError, ...unnamedIntrinsics(), ...timers]) sharedState.watch(root)
  // Timers were started above, only to reach their prototypes.
  cancelTimers()
}

/** Some of Node's modules open stderr as they load, and an open pipe would count as work that a lesson left running. */
function unrefStandardError(): void {
  const open = Object.getOwnPropertyDescriptor(nodeProcess, 'stderr')?.get as () => NodeJS.WriteStream
  Object.defineProperty(nodeProcess, 'stderr', { get: () => open.call(nodeProcess).unref() })
}

/** Replaces one of Node's globals with a getter, so that it is loaded and watched only if a lesson uses it. */
function intercept(name: string): void {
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
      if (name === 'navigator') markUntracked('asks about the machine')
      if (current && (inspectable.test(name) || name === 'performance')) sharedState.watch(loaded.value)
      else retireIfLessonIsCaller(`uses ${name}`)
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
  if (/^(?:fetch|WebSocket|EventSource)$/.test(name)) return observed(value, () => markUntracked('uses the network'))
  return value
}
