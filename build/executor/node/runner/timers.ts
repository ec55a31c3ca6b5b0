import timers from 'node:timers'

/** Each timer, and the function that cancels it. */
const pending = new Map<NodeJS.Timeout, () => void>()

/** Tracks every timer, even after `unref()`, so that all can be cancelled when the lesson ends. */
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
          // A timeout that has fired can be restarted by `refresh()`.
          if (name === 'setImmediate') pending.delete(timer)
          Reflect.apply(callback, this, values)
        }
        const timer: NodeJS.Timeout = Reflect.apply(target, undefined, [
          typeof callback === 'function' ? fire : callback,
          ...rest,
        ])
        pending.set(timer, cancel)
        return timer
      },
    })
    Object.assign(globalThis, { [name]: start })
  }
}

/** Node does not list these among its active resources. */
export function hasUnrefedTimers(): boolean {
  for (const timer of pending.keys()) if (!timer.hasRef()) return true
  return false
}

export function cancelTimers(): void {
  for (const cancel of pending.values()) cancel()
  pending.clear()
}
