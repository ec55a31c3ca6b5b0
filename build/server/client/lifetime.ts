// A page's scripts are written to last as long as the page, and readers should not pay for a way to end them. So the
// preview notes here what they leave outside their own elements.
import { all } from '../../theme/client/dom.ts'

let lifetime = new AbortController()
/** A function that cancels each timer and animation frame that is yet to come. */
const pending = new Set<() => void>()

function tracked<Start extends typeof setTimeout | typeof requestAnimationFrame>(
  start: Start,
  cancel: (id: number) => void,
): Start {
  return new Proxy(start, {
    apply(_, __, [callback, ...rest]) {
      const end = (): void => cancel(id)
      const run = (...given: unknown[]): unknown => pending.delete(end) && callback(...given)
      const id: number = Reflect.apply(start, window, [typeof callback === 'function' ? run : callback, ...rest])
      pending.add(end)
      return id
    },
  })
}

/** From now on, the window's new listeners and all new workers last until `endLifetime`. */
export function trackLifetime(): void {
  const listen = window.addEventListener.bind(window)
  window.addEventListener = (
    type: string,
    listener: EventListenerOrEventListenerObject,
    options?: boolean | AddEventListenerOptions,
  ) => {
    const given = typeof options === 'object' ? options : { capture: options }
    listen(type, listener, { signal: lifetime.signal, ...given })
  }
  window.setTimeout = tracked(setTimeout, (id) => clearTimeout(id))
  window.requestAnimationFrame = tracked(requestAnimationFrame, (id) => cancelAnimationFrame(id))
  window.Worker = class extends Worker {
    constructor(...given: ConstructorParameters<typeof Worker>) {
      super(...given)
      lifetime.signal.addEventListener('abort', () => this.terminate())
    }
  }
}

/** Controls keep a lesson running with no button to stop it. What they wait for never comes, so they write no more. */
export function abandonWaits(): void {
  for (const cancel of pending) cancel()
  pending.clear()
  for (const file of all('script, link', document.head)) Object.assign(file, { onload: null, onerror: null })
}

export function endLifetime(): void {
  lifetime.abort()
  lifetime = new AbortController()
}
