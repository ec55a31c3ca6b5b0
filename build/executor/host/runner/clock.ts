import { observed, observeMethod } from './observe.ts'
import { cannotTrack } from './session.ts'

export const readsClock = (): void => cannotTrack('reads the clock')

export function observeClock(): void {
  observeMethod(Date, 'now', readsClock)
  const ObservedDate = new Proxy(Date, {
    apply(target) {
      readsClock()
      return target()
    },
    construct(target, values, newTarget): object {
      if (values.length === 0) readsClock()
      return Reflect.construct(target, values, newTarget === ObservedDate ? target : newTarget)
    },
  })
  Date.prototype.constructor = ObservedDate
  globalThis.Date = ObservedDate

  // Without a date, these format the present.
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
