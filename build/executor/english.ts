// Makes `en-US` and UTC the defaults of all formatting, where `LC_ALL` and `TZ` cannot: in a browser, or a running process.

type Callable = (...values: unknown[]) => unknown

export function useEnglish(): void {
  for (const name of Object.getOwnPropertyNames(Intl)) {
    const native = Reflect.get(Intl, name)
    if (!native.supportedLocalesOf) continue
    native.prototype.constructor = withDefaults(Intl, name, 0, name === 'DateTimeFormat')
  }
  for (const { prototype } of [Number, BigInt]) withDefaults(prototype, 'toLocaleString', 0)
  for (const part of ['', 'Date', 'Time']) withDefaults(Date.prototype, `toLocale${part}String`, 0, true)
  for (const name of ['toLocaleLowerCase', 'toLocaleUpperCase']) withDefaults(String.prototype, name, 0)
  withDefaults(String.prototype, 'localeCompare', 1)
}

/** `at` is the position of the argument that names locales. */
function withDefaults(owner: object, name: string, at: number, hasZone = false): Callable {
  function completed(values: unknown[]): unknown[] {
    const [locales, options] = values.slice(at) as [string | string[] | undefined, Intl.DateTimeFormatOptions?]
    // A locale that the browser lacks falls back to the next one listed.
    values[at] = locales === undefined ? 'en-US' : [...Intl.getCanonicalLocales(locales), 'en-US']
    if (hasZone) values[at + 1] = { ...options, timeZone: options?.timeZone ?? 'UTC' }
    return values
  }
  const replacement = new Proxy(Reflect.get(owner, name) as Callable, {
    apply: (target, self, values) => Reflect.apply(target, self, completed(values)),
    construct: (target, values, newTarget) => Reflect.construct(target, completed(values), newTarget),
  })
  Reflect.set(owner, name, replacement)
  return replacement
}
