const locale = 'en-US'

/** The methods that take a locale, and at which position. */
const localised: [owner: object, method: string, position: number][] = [
  [Number.prototype, 'toLocaleString', 0],
  [BigInt.prototype, 'toLocaleString', 0],
  [Date.prototype, 'toLocaleString', 0],
  [Date.prototype, 'toLocaleDateString', 0],
  [Date.prototype, 'toLocaleTimeString', 0],
  [String.prototype, 'toLocaleLowerCase', 0],
  [String.prototype, 'toLocaleUpperCase', 0],
  [String.prototype, 'localeCompare', 1],
]

/** Makes `en-US` the default of a process that has already started in another locale. */
export function pinLocale(): void {
  if (new Intl.NumberFormat().resolvedOptions().locale === locale) return
  const constructors = Object.getOwnPropertyNames(Intl).filter((name) => Reflect.get(Intl, name)?.supportedLocalesOf)
  for (const [owner, name, position] of [...localised, ...constructors.map((name) => [Intl, name, 0] as const)]) {
    const withLocale = (given: unknown[]): unknown[] => {
      const values = [...given]
      // A locale that is not supported falls back on the next one.
      values[position] = [values[position] ?? [], locale].flat()
      return values
    }
    const pinned = new Proxy(Reflect.get(owner, name), {
      apply: (target, self, values) => Reflect.apply(target, self, withLocale(values)),
      construct: (target, values, newTarget) => Reflect.construct(target, withLocale(values), newTarget),
    })
    Reflect.set(owner, name, pinned)
  }
}
