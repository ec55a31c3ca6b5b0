import { inspect } from 'node:util'

/** Sets an object's `inspect.custom`. If `print` returns `this`, the object is printed as usual. */
export function printAs(object: object, print: (this: object) => unknown): void {
  Object.defineProperty(object, inspect.custom, { value: print, writable: true, configurable: true })
}

/** Timers and promises carry start times and async ids, which would make results differ between builds. */
export function hideInternalFields(): void {
  for (const timer of [setTimeout(() => {}), setImmediate(() => {})]) {
    printAs(Object.getPrototypeOf(timer), () => `${timer.constructor.name} {}`)
  }
  printAs(Promise.prototype, function () {
    for (const key of Object.getOwnPropertySymbols(this)) Reflect.defineProperty(this, key, { enumerable: false })
    return this
  })
}
