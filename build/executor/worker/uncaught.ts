/** Calls `report` with each uncaught exception and unhandled rejection. */
export function onUncaught(report: (thrown: unknown) => void): void {
  addEventListener('unhandledrejection', (event) => {
    event.preventDefault()
    report(event.reason)
  })
  addEventListener('error', (event) => {
    event.preventDefault()
    report(event.error ?? new Error(event.message))
  })
  // From `file://`, WebKit's `error` event leaves out an error that the kit threw.
  for (const name of ['setTimeout', 'setInterval', 'queueMicrotask'] as const) {
    const start = new Proxy(globalThis[name], {
      apply(native, _self, [callback, ...rest]) {
        function guarded(...values: unknown[]): void {
          try {
            callback(...values)
          } catch (thrown) {
            report(thrown)
          }
        }
        return Reflect.apply(native, undefined, [typeof callback === 'function' ? guarded : callback, ...rest])
      },
    })
    Reflect.set(globalThis, name, start)
  }
}
