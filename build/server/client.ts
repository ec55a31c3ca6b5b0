// Added to each page that `showwork dev` serves. Reloading keeps the scroll position.
const address = (document.currentScript as HTMLScriptElement).dataset.events as string
let events: EventSource | undefined

// Browsers allow few connections to one host, so a tab in the background gives up its own.
function listen(): void {
  events?.close()
  if (document.hidden) return
  events = new EventSource(address)
  events.onmessage = () => {
    events?.close()
    location.reload()
  }
}

document.addEventListener('visibilitychange', listen)
listen()
