import { loadScript } from './load.ts'
import { script } from './site.ts'

let requested = false

export function openSearch(): void {
  const dialog = document.querySelector('dialog.search') as HTMLDialogElement
  const input = dialog.querySelector('input') as HTMLInputElement
  const offline = dialog.querySelector('[role=alert]') as HTMLElement
  const load = (): void => {
    if (requested) return
    requested = true
    loadScript(new URL(`search.js${script.search}`, script)).catch(() => {
      requested = false
      offline.hidden = false
    })
  }
  dialog.showModal()
  // biome-ignore lint/performance/useDomNodeTextContent: only the words shown in the reader's language are wanted.
  input.placeholder = (input.previousElementSibling as HTMLElement).innerText
  input.select()
  input.oninput = load
  // `search.js` acts on it, once it has the results.
  input.onkeydown = (event) => {
    const field = event.target as HTMLInputElement
    if (event.key === 'Enter' && !event.isComposing) field.dataset.entered = field.value
  }
  load()
}
