import timers from 'node:timers'

const pending = new Set<() => void>()

/** Keeps hold of every timer, even one that was told not to keep the process alive. */
export function observeTimers(): void {
  const kinds = [
    ['setTimeout', clearTimeout],
    ['setInterval', clearInterval],
    ['setImmediate', clearImmediate],
  ] as const
  for (const [name, clear] of kinds) {
    const start = new Proxy(timers[name], {
      apply(target, _self, [callback, ...rest]) {
        const cancel = (): void => Reflect.apply(clear, undefined, [timer])
        function fire(this: unknown, ...values: unknown[]): void {
          // A timeout that has fired can be started again.
          if (name === 'setImmediate') pending.delete(cancel)
          Reflect.apply(callback, this, values)
        }
        const timer: unknown = Reflect.apply(target, undefined, [
          typeof callback === 'function' ? fire : callback,
          ...rest,
        ])
        pending.add(cancel)
        return timer
      },
    })
    Object.assign(globalThis, { [name]: start })
  }
}

export function cancelTimers(): void {
  for (const cancel of pending) cancel()
  pending.clear()
}
