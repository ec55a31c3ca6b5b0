/** Each with an error whose stack trace says where it was set. */
const pending = new Map<unknown, Error>()
const clear = clearTimeout.bind(undefined)

/** Tracks the lesson's timers, so that all can be cancelled when it ends. Timeouts and intervals share their ids. */
export function observeTimers(): void {
  for (const name of ['setTimeout', 'setInterval'] as const) {
    const start = new Proxy(globalThis[name], {
      apply(native, _self, [callback, ...rest]) {
        function fire(...values: unknown[]): void {
          if (name === 'setTimeout') pending.delete(timer)
          callback(...values)
        }
        const timer = Reflect.apply(native, undefined, [typeof callback === 'function' ? fire : callback, ...rest])
        pending.set(timer, new Error())
        return timer
      },
    })
    Reflect.set(globalThis, name, start)
  }
  // Any other id is of a timer of the engine's.
  for (const name of ['clearTimeout', 'clearInterval'])
    Reflect.set(globalThis, name, (timer: number) => void (pending.delete(Number(timer)) && clear(timer)))
}

export const hasTimers = (): boolean => pending.size > 0

export const timerOrigins = (): Error[] => [...pending.values()]

/** Returns whether there were any. */
export function cancelTimers(): boolean {
  const hadAny = pending.size > 0
  for (const timer of pending.keys()) clear(timer as number)
  pending.clear()
  return hadAny
}
