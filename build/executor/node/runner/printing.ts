import { inspect } from 'node:util'

/** Has `print` stand in for an object and its heirs when they are printed. If it returns `this`, printing goes on as usual. */
export function printAs(object: object, print: (this: object) => unknown): void {
  Object.defineProperty(object, inspect.custom, { value: print, writable: true, configurable: true })
}

/** Timers and promises carry times and counters of the process, which would make results differ between builds. */
export function hideBookkeeping(): void {
  for (const timer of [setTimeout(() => {}), setImmediate(() => {})]) {
    printAs(Object.getPrototypeOf(timer), () => `${timer.constructor.name} {}`)
  }
  printAs(Promise.prototype, function () {
    for (const key of Object.getOwnPropertySymbols(this)) Reflect.defineProperty(this, key, { enumerable: false })
    return this
  })
}
