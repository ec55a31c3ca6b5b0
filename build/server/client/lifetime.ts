// A page's scripts are written to last as long as the page, and readers should not pay for a way to end them. So the
// preview notes here what they leave outside their own elements.

let lifetime = new AbortController()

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
  window.Worker = class extends Worker {
    constructor(...given: ConstructorParameters<typeof Worker>) {
      super(...given)
      lifetime.signal.addEventListener('abort', () => this.terminate())
    }
  }
}

export function endLifetime(): void {
  lifetime.abort()
  lifetime = new AbortController()
}
