import { packageOf } from './bundle-scripts.ts'
import { observed, observeMethod } from './observe.ts'
import { markUntracked, retire, session } from './session.ts'
import { framesOf } from './stack.ts'

export const readsClock = (): void => markUntracked('reads the clock')

/**
 * The prototype of a `new Date()` from a package, until its first use. Packages such as D3 make dates only to call
 * `setTime` on them later, and no lesson that imports them could be cached if that counted as reading the clock.
 */
const unread: object = new Proxy(Date.prototype, {
  getPrototypeOf: (prototype) => (Object.isExtensible(prototype) ? prototype : Object.prototype),
  get(prototype, key, date) {
    if (key !== 'setTime') readsClock()
    if (date !== unread) Reflect.setPrototypeOf(date, prototype)
    return Reflect.get(prototype, key, date)
  },
})

function isInPackage(): boolean {
  const [caller] = session() && !session()?.untracked ? framesOf(new Error()) : []
  return caller !== undefined && packageOf(caller) !== undefined
}

export function observeClock(): void {
  observeMethod(Date, 'now', readsClock)
  const ObservedDate = new Proxy(Date, {
    apply(target) {
      readsClock()
      return target()
    },
    construct(target, values, newTarget): object {
      const isPlain = newTarget === ObservedDate
      const date: Date = Reflect.construct(target, values, isPlain ? target : newTarget)
      if (values.length === 0 && isPlain && isInPackage()) return Object.setPrototypeOf(date, unread)
      if (values.length === 0 || (values[0] != null && Object.getPrototypeOf(values[0]) === unread)) readsClock()
      return date
    },
  })
  Date.prototype.constructor = ObservedDate
  globalThis.Date = ObservedDate

  // Node 26 has Temporal.
  const now: object = Reflect.get(globalThis, 'Temporal')?.Now ?? {}
  for (const name of Object.getOwnPropertyNames(now)) if (name !== 'timeZoneId') observeMethod(now, name, readsClock)

  // Without a date, these format the current time.
  const withoutDate = ([date]: unknown[]): void => (date === undefined ? readsClock() : undefined)
  const formats = Intl.DateTimeFormat.prototype
  observeMethod(formats, 'formatToParts', withoutDate)
  const boundFormat = Object.getOwnPropertyDescriptor(formats, 'format')?.get as () => object
  Object.defineProperty(formats, 'format', {
    get() {
      return observed(boundFormat.call(this), withoutDate)
    },
  })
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
