// Tells whether a run has left anything that could affect the next. Whatever cannot be compared counts as changed.
import { UserError } from '../../shared/user-error.ts'
import type { Drawing } from '../kit/kit.ts'
import { ChangeDetector } from '../shared-state/change-detector.ts'
import { unnamedIntrinsics, watchSegments } from '../shared-state/intrinsics.ts'
import { parts } from './page.ts'
import { types } from './types.ts'

/** The globals that keep no state beyond what a `ChangeDetector` sees, and start no work that outlives a run. */
const inspectable = new Set(
  `globalThis self undefined NaN Infinity eval isFinite isNaN parseFloat parseInt escape unescape decodeURI encodeURI
  decodeURIComponent encodeURIComponent Object Function Array Number Boolean String Symbol BigInt Date RegExp Promise
  Proxy Reflect Math JSON Intl Iterator Map Set WeakMap WeakSet WeakRef ArrayBuffer SharedArrayBuffer DataView Int8Array
  Uint8Array Uint8ClampedArray Int16Array Uint16Array Int32Array Uint32Array Float16Array Float32Array Float64Array
  BigInt64Array BigUint64Array Error AggregateError EvalError RangeError ReferenceError SuppressedError SyntaxError
  TypeError URIError DOMException URL URLSearchParams TextEncoder TextDecoder atob btoa structuredClone queueMicrotask
  setTimeout setInterval setImmediate clearTimeout clearInterval clearImmediate performance console process global
  constructor`.split(/\s+/),
)

let sharedState: ChangeDetector | undefined
/** Set once the run has used something that cannot be compared. */
let isRetired = false

/** Called once, after the engine has set up its own globals. */
export function guardGlobals(): void {
  watchSegments((prototype) => sharedState?.watch(prototype))
  // Its marks and measures would last.
  intercept(Object.getPrototypeOf(performance), new Set(['constructor', 'now', 'timeOrigin']))
  // Most of a worker's globals are on its prototypes, and so is the `addEventListener` of every event target.
  for (let owner = globalThis; owner && owner !== Object.prototype; owner = Object.getPrototypeOf(owner))
    intercept(owner, inspectable)
}

/** A part may change the globals as it loads, and brings objects of its own. */
export function forgetSharedState(): void {
  sharedState = undefined
}

/** Called before each run, when nothing of a lesson's is left. */
export function recordSharedState(): void {
  if (!sharedState) {
    sharedState = new ChangeDetector(types)
    const drawing = parts.get('drawing') as Drawing | undefined
    const ofDrawing = drawing ? [drawing.Plot, ...drawing.sharedObjects] : []
    for (const root of [globalThis, performance, UserError, ...unnamedIntrinsics(), ...ofDrawing])
      sharedState.watch(root)
  }
  // Resets `RegExp.$1` and the like.
  RegExp.prototype.exec.call(/(?:)/, '')
  isRetired = false
}

export const isUnchanged = (): boolean => !isRetired && sharedState?.changed() === false

/** Whether an object is a built-in one or Plot's. */
export const isShared = (object: object): boolean => sharedState?.has(object) === true

/** Any use of a property of `owner`, but for those in `except`, retires the worker. */
function intercept(owner: object, except: Set<string>): void {
  for (const name of Object.getOwnPropertyNames(owner)) {
    if (except.has(name)) continue
    const { value, get, set, enumerable } = Object.getOwnPropertyDescriptor(owner, name) as PropertyDescriptor
    Reflect.defineProperty(owner, name, {
      get() {
        isRetired = true
        return get ? get.call(this) : value
      },
      set(given) {
        isRetired = true
        if (set) set.call(this, given)
        else Object.defineProperty(this, name, { value: given, writable: true, configurable: true, enumerable })
      },
    })
  }
}
