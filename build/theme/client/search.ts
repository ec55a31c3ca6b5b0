// Loaded when the reader first opens the search dialog.
import { direction } from '../../strings/direction.ts'
import { interfaceText } from '../../strings/variants.ts'
import { type Receiver, receiver, type SearchPage } from '../search/data.ts'
import { createEngine, type Hit } from '../search/engine.ts'
import { excerpt } from '../search/excerpt.ts'
import { versionsOf } from '../search/versions.ts'
import { all, make } from './dom.ts'
import { leadTo } from './lead.ts'
import { loadScript, loadStyles } from './load.ts'
import { pageLanguages } from './page-languages.ts'
import { root, script } from './site.ts'

const shownResults = 30
const parallelLoads = 4

const dialog = document.querySelector('dialog.search') as HTMLDialogElement
const input = dialog.querySelector('input') as HTMLInputElement
const status = dialog.querySelector('[role=status]') as HTMLElement
const offline = dialog.querySelector('[role=alert]') as HTMLElement
const list = dialog.querySelector('ol') as HTMLElement

// Results are of use even without their styles.
const styles = loadStyles(new URL(`search.css${script.search}`, script)).catch(() => {})
const engine = createEngine()
const arrived: SearchPage[] = []
const missing = [0]
let fileCount = 1
let loading = false
let shownAt = 0
/** The result that the arrow keys have reached. */
let chosen: HTMLAnchorElement | undefined

const receive: Receiver = (count, pages) => {
  while (fileCount < count) missing.push(fileCount++)
  arrived.push(...pages)
}
Object.assign(window, { [receiver]: receive })

function show(): void {
  const { language } = document.documentElement.dataset
  const query = input.value.trim()
  const hits = query ? engine.search(query) : []
  const key = loading ? 'searchLoading' : hits.length > 0 ? 'searchCount' : 'searchNone'
  const { text, lang, translations } = interfaceText(pageLanguages(), key, { n: hits.length })
  const translation = language && translations[language]
  status.lang = translation ? language : lang
  status.textContent = loading || (query && offline.hidden) ? translation || text : ''
  // A list that the reader has moved into must not change under them.
  if (!chosen && !list.contains(document.activeElement)) {
    list.replaceChildren(...hits.slice(0, shownResults).map((hit) => resultItem(hit, language)))
  }
  shownAt = performance.now()
  openIfEntered()
}

/** The focus stays in the field, so that typing goes on, also through an input method. */
function choose(link: HTMLAnchorElement | undefined): void {
  chosen?.removeAttribute('id')
  chosen = link
  if (link) {
    link.id = 'sw:chosen'
    input.setAttribute('aria-activedescendant', link.id)
    link.scrollIntoView({ block: 'nearest' })
  } else {
    input.removeAttribute('aria-activedescendant')
    dialog.scrollTop = 0
  }
}

/** The first result is known only when all is indexed, so an early Enter waits. */
function openIfEntered(): void {
  if (input.dataset.entered === undefined || (loading && !chosen)) return
  const link = chosen ?? list.querySelector('a')
  const isWanted = dialog.open && input.dataset.entered === input.value
  delete input.dataset.entered
  if (isWanted) link?.click()
}

function resultItem(hit: Hit, language: string | undefined): HTMLElement {
  const {
    page,
    section: [anchor],
    terms,
  } = hit
  const marked = (tag: 'bdi' | 'span', [source, lang]: [string, string]): HTMLElement => {
    const stretches = excerpt(source, terms).map(({ text, matched }) => (matched ? make('mark', '', text) : text))
    return Object.assign(make(tag, '', ...stretches), { lang, dir: 'auto' })
  }
  const [title, heading, text] = versionsOf(hit, language)
  const place = make('strong', '', marked('bdi', title), ...(heading[0] ? [' › ', marked('bdi', heading)] : []))
  const link = make('a', '', place, ' ', marked('span', text))
  link.href = new URL(page.url + (anchor && `#${encodeURIComponent(anchor)}`), root).href
  link.onclick = () => {
    // Within the page, it must not reload, and so lose the reader's run.
    if (link.pathname === location.pathname) link.href = link.hash || '#'
    leadTo(link, `words=${encodeURIComponent(terms.join(' '))}`)
  }
  return Object.assign(make('li', '', link), { dir: direction(title[1]) })
}

/** Indexes a few files at a time, so that on a large site results show and typing works during the load. */
async function loadMissing(): Promise<void> {
  if (loading) return
  loading = true
  offline.hidden = true
  show()
  while (missing.length > 0 && offline.hidden) {
    const loads = missing.splice(0, parallelLoads).map((file) =>
      loadScript(new URL(`search/${file}.js`, script)).catch(() => {
        missing.push(file)
        offline.hidden = false
      }),
    )
    await Promise.all([...loads, styles])
    await indexArrived()
  }
  loading = false
  show()
}

async function indexArrived(): Promise<void> {
  let pausedAt = performance.now()
  for (const page of arrived.splice(0)) {
    engine.add(page)
    if (performance.now() - pausedAt < 30) continue
    await new Promise((resume) => setTimeout(resume))
    pausedAt = performance.now()
  }
  if (performance.now() - shownAt > 500) show()
}

list.id = 'sw:results'
input.setAttribute('aria-controls', list.id)
input.addEventListener('input', () => {
  choose(undefined)
  if (missing.length > 0 && !loading) loadMissing()
  else show()
})

dialog.addEventListener('keydown', (event) => {
  const { key } = event
  const links = all<HTMLAnchorElement>('a', list)
  const focused = links.find((link) => link === event.target)
  if (event.isComposing) return
  // After Tab has moved into the list, any key that does nothing there goes to the field.
  if (focused && !/^(?:Tab|Enter|Shift|Control|Alt|Meta)$/.test(key)) input.focus()
  if (key === 'Escape') dialog.close()
  else if (key === 'Enter' && event.target === input) openIfEntered()
  else if (key === 'ArrowDown' || key === 'ArrowUp') {
    const at = links.indexOf((focused ?? chosen) as HTMLAnchorElement)
    choose(key === 'ArrowUp' ? links[at - 1] : (links[at + 1] ?? links[at]))
    input.focus()
  } else return
  event.preventDefault()
})

dialog.addEventListener('close', () => choose(undefined))

dialog.addEventListener('click', (event) => {
  if (event.target === dialog || (event.target as Element).closest('a')) dialog.close()
})

loadMissing()
