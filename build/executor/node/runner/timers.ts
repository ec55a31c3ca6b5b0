import timers from 'node:timers'

/** Each timer, and the function that cancels it. */
const pending = new Map<NodeJS.Timeout, () => void>()

/** Tracks every timer, even after `unref()`, so that all can be cancelled when the lesson ends. */
export function observeTimers(): void {
  const clearers = { setTimeout: clearTimeout, setInterval: clearInterval, setImmediate: clearImmediate }
  for (const [name, clear] of Object.entries(clearers)) {
    const start = new Proxy(Reflect.get(timers, name), {
      apply(target, _self, [callback, ...rest]) {
        function fire(this: unknown, ...values: unknown[]): void {
          // A timeout that has fired can be restarted by `refresh()`.
          if (name === 'setImmediate') pending.delete(timer)
          Reflect.apply(callback, this, values)
        }
        const timer: NodeJS.Timeout = target(typeof callback === 'function' ? fire : callback, ...rest)
        pending.set(timer, () => Reflect.apply(clear, undefined, [timer]))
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
