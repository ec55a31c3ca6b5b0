// A browser's time zone cannot be set, so each part of `Date` that uses it is replaced.
import { parseDate } from './parse-date.ts'

export function useUtc(): void {
  const NativeDate = Date
  const { UTC, prototype } = NativeDate
  const parse = (text: unknown): number => parseDate(String(text))

  /** `Date` also reads an object that converts to a string, such as the result of `match`. */
  const isText = (value: unknown): boolean =>
    !(value instanceof NativeDate) && typeof ((value as number) + 0) === 'string'

  function inUtc(values: unknown[]): unknown[] {
    if (values.length > 1) return [Reflect.apply(UTC, undefined, values)]
    return values.map((value) => (isText(value) ? parse(value) : value))
  }

  const UtcDate: DateConstructor = new Proxy(NativeDate, {
    apply: () => new NativeDate().toString(),
    construct: (target, values, newTarget) =>
      Reflect.construct(target, inUtc(values), newTarget === UtcDate ? target : newTarget),
  })

  const units = ['FullYear', 'Month', 'Date', 'Day', 'Hours', 'Minutes', 'Seconds', 'Milliseconds']
  for (const name of units.flatMap((unit) => [`getUTC${unit}`, `setUTC${unit}`])) {
    if (name in prototype) Reflect.set(prototype, name.replace('UTC', ''), Reflect.get(prototype, name))
  }
  Object.assign(prototype, {
    constructor: UtcDate,
    getTimezoneOffset(this: Date): number {
      return Number.isNaN(this.getTime()) ? Number.NaN : 0
    },
    getYear(this: Date): number {
      return this.getUTCFullYear() - 1900
    },
    toString: worded((day, time) => `${day} ${time}`),
    toDateString: worded((day) => day),
    toTimeString: worded((_, time) => time),
  })
  NativeDate.parse = parse
  globalThis.Date = UtcDate
}

function worded(join: (day: string, time: string) => string): (this: Date) => string {
  return function () {
    const [weekday, day, month, year, time] = this.toUTCString().split(/,? /)
    if (!time) return 'Invalid Date'
    return join(`${weekday} ${month} ${day} ${year}`, `${time} GMT+0000 (Coordinated Universal Time)`)
  }
}
