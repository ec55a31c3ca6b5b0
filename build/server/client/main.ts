// Added to each page that `showwork dev` serves. The server sends each new version of the page, which this puts in place.
import { ids, type PageState } from '../page-state.ts'
import { refreshAssets, refreshSearch } from './fresh-files.ts'
import { trackLifetime } from './lifetime.ts'
import { clearMarks, showMarks } from './marks.ts'
import { endScripts, reopenEditors, startScripts, stopRun } from './page-scripts.ts'
import { noteFocus, noteFolds, noteScroll } from './readers-place.ts'
import { canUpdateInPlace, reload, reopenFolds } from './reload.ts'
import { ServedPage } from './served-page.ts'

const scriptIn = (page: Document): HTMLElement => page.getElementById(ids.script) as HTMLElement
const stateOf = (page: Document): PageState => JSON.parse(scriptIn(page).dataset.state as string)

const page = new ServedPage()
let state = stateOf(document)
let events: EventSource | undefined
let latest: string | undefined
let updates = Promise.resolve()

async function update(next: Document): Promise<void> {
  const [before, after] = [state, stateOf(next)]
  const isEdited = after.content !== before.content
  const isOtherShowwork = scriptIn(next).getAttribute('src') !== scriptIn(page.document).getAttribute('src')
  if (isOtherShowwork || (isEdited && ![page.document, next].every(canUpdateInPlace))) return reload()
  state = after
  if (isEdited) await stopRun()

  const [restoreFolds, restoreScroll, restoreFocus] = [noteFolds(page), noteScroll(page), noteFocus(page)]
  clearMarks()
  if (isEdited) {
    endScripts(page)
    page.update(next)
    startScripts(page)
  } else page.updatePart(next, ids.overlay)
  showMarks(state)
  for (const restore of [restoreFolds, restoreScroll, restoreFocus]) restore()

  if (!refreshAssets(state)) return reload()
  if (after.search !== before.search) refreshSearch(page)
  if (isEdited && (await reopenEditors(page))) restoreFocus()
}

/** Updates take turns, and one that a later one has overtaken is skipped. */
function receive({ data }: MessageEvent<string>): void {
  latest = data
  updates = updates
    .then(() => (latest === data ? update(new DOMParser().parseFromString(JSON.parse(data), 'text/html')) : undefined))
    .catch((thrown) => {
      console.error(thrown)
      reload()
    })
}

/** Browsers allow few connections to one host, so a tab in the background gives up its own. */
function listen(): void {
  events?.close()
  if (document.hidden) return
  events = new EventSource(`${scriptIn(page.document).dataset.events}&version=${state.version}`)
  events.onmessage = receive
}

// The page's scripts listen for this too, and were first.
addEventListener('DOMContentLoaded', () => {
  reopenFolds()
  refreshAssets(state)
  showMarks(state)
  document.addEventListener('visibilitychange', listen)
  listen()
})
trackLifetime()
