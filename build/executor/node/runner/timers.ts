import timers from 'node:timers'

/** With the function that cancels each. */
const pending = new Map<NodeJS.Timeout, () => void>()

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

/** Whether there are timers that Node does not count as active. */
export function hasQuietTimers(): boolean {
  for (const timer of pending.keys()) if (!timer.hasRef()) return true
  return false
}

export function cancelTimers(): void {
  for (const cancel of pending.values()) cancel()
  pending.clear()
}
