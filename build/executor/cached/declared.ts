// A cached cell's functions and classes are declared again when it is skipped. This finds what that would not give them.

export type Callable = { prototype?: object }

/** What has been put on a function, and on its prototype, since its declaration. A method that was replaced is among it. */
export function additionsTo(callable: Callable, name: string): object[] {
  const source = Function.prototype.toString.call(callable)
  const isInSource = (part: unknown): boolean =>
    part === undefined || (typeof part === 'function' && source.includes(Function.prototype.toString.call(part)))

  function isDeclared(owner: object, key: PropertyKey, { enumerable, value, get, set }: PropertyDescriptor): boolean {
    if (owner === callable && key === 'name' && !enumerable) return value === name || source.includes(value)
    if (owner === callable && /^(?:length|prototype)$/.test(String(key))) return !enumerable
    return !enumerable && (value ?? get ?? set) !== undefined && [value, get, set].every(isInSource)
  }

  return [callable, callable.prototype ?? {}].map((owner) => {
    const added = {}
    for (const key of Reflect.ownKeys(owner)) {
      const property = Reflect.getOwnPropertyDescriptor(owner, key) as PropertyDescriptor
      if (!isDeclared(owner, key, property)) Object.defineProperty(added, key, property)
    }
    return added
  })
}

/** Whether it has been frozen, or given other ancestors than its declaration does. */
export function isRebuilt(callable: Callable, isForeign: (object: object) => boolean): boolean {
  const { prototype } = callable
  const parent: Callable = Object.getPrototypeOf(callable)
  const mayExtend = Function.prototype.toString.call(callable).startsWith('class')
  if (!Object.isExtensible(callable) || !(mayExtend || isForeign(parent))) return true
  if (!prototype) return false
  return !Object.isExtensible(prototype) || Object.getPrototypeOf(prototype) !== (parent.prototype ?? Object.prototype)
}
