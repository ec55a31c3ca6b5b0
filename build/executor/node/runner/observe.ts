type Callable = (...values: never[]) => unknown

/** The same function or class, but `notice` is called before each call. */
export function observed<Target extends object>(target: Target, notice: (values: unknown[]) => void): Target {
  const proxy: Callable = new Proxy(target as Callable, {
    apply(callee, self, values) {
      notice(values)
      return Reflect.apply(callee, self, values)
    },
    construct(callee, values, newTarget) {
      notice(values)
      return Reflect.construct(callee, values, newTarget === proxy ? callee : newTarget)
    },
  })
  return proxy as Target
}

/** The same object, but `notice` is called before each call of a function on it, at any depth of plain objects. */
export function observedDeeply<Target extends object>(target: Target, notice: (name: string) => void): Target {
  const wrappers = new Map<unknown, unknown>()
  function wrap(value: unknown, name: string): unknown {
    if (typeof value === 'function') return observed(value, () => notice(name))
    const isPlain = typeof value === 'object' && value !== null && Object.getPrototypeOf(value) === Object.prototype
    return isPlain ? observedDeeply(value, notice) : value
  }
  return new Proxy(target, {
    get(object, key) {
      const value: unknown = Reflect.get(object, key)
      const property = Reflect.getOwnPropertyDescriptor(object, key)
      // A Proxy must return the real value of a frozen property.
      if (property?.writable === false && !property.configurable) return value
      if (!wrappers.has(value)) wrappers.set(value, wrap(value, String(key)))
      return wrappers.get(value)
    },
  })
}

/** Replaces `object[name]` with its `observed` form, so that calls by any route are noticed. */
export function observeMethod(object: object, name: string, notice: (values: unknown[]) => void): void {
  const method: unknown = Reflect.get(object, name)
  if (typeof method === 'function') Object.defineProperty(object, name, { value: observed(method, notice) })
}
