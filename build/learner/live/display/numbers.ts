import { type Values, valueText } from '../../../join/fill.ts'
import { splitPlaceholders } from '../../../lesson/placeholders.ts'
import { valueHtml } from '../../../render/html.ts'
import { all, parsed } from '../../../theme/client/dom.ts'
import { said } from '../words.ts'
import { markChanged, pulse } from './marks.ts'

const nameOf = (key = '', spec = ''): string => `${key}:${spec}`

/** The values that the page's text shows, wherever they stand. */
export class Numbers {
  readonly #published = new Map<string, { text: string; cellId?: string }>()
  #values: Values = new Map()

  /** `description` is the lede as typed. The page has it as plain text. */
  constructor(description: string | undefined) {
    const lede = document.querySelector('main > header .lede')
    if (description && lede) markValuesIn(lede, description)
    for (const element of all('[data-key]')) {
      const name = nameOf(element.dataset.key, element.dataset.spec)
      const cellId = element.getAttribute('href')?.slice(1) ?? this.#published.get(name)?.cellId
      this.#published.set(name, { text: element.textContent, cellId })
    }
  }

  /** With `isFinal`, a value that is not among `values` is marked as one that the run did not produce. */
  show(values: Values, isFinal = false): void {
    this.#values = values
    for (const element of all('[data-key]')) {
      const { key = '', spec } = element.dataset
      const was = this.#published.get(nameOf(key, spec))?.text
      const now = valueText({ key, spec }, values)
      const text = now ?? was ?? element.textContent
      const hasChanged = was !== undefined && text !== was
      const isStale = isFinal && now === undefined
      markChanged(element, hasChanged ? was : undefined, text)
      element.classList.toggle('stale', isStale)
      if (isStale) element.setAttribute('title', said('liveStale'))
      if (element.textContent === text) continue
      echoInContents(element, text)
      element.textContent = text
      pulse(element)
    }
  }

  /** A caption with its placeholders made into values, which `show` then keeps up to date. */
  caption(typed: string): Node[] {
    return splitPlaceholders(typed).map((part) => {
      if (typeof part === 'string') return new Text(part)
      const published = this.#published.get(nameOf(part.key, part.spec))
      const text = valueText(part, this.#values) ?? published?.text ?? part.value
      return parsed(valueHtml({ key: part.key, spec: part.spec, text }, published?.cellId))
    })
  }
}

/** Finds the values in a filled-in text by the typed words between them. */
function markValuesIn(element: Element, typed: string): void {
  const parts = splitPlaceholders(typed.replace(/\s+/g, ' ').trim())
  const pattern = parts.map((part) =>
    typeof part === 'string' ? `(${part.replace(/[^\p{L}\p{N} ]/gu, '.')})` : '(.*?)',
  )
  const texts = new RegExp(`^${pattern.join('')}$`, 'u').exec(element.textContent)?.slice(1)
  if (!texts) return
  const nodes = parts.map((part, index) => {
    const text = texts[index] ?? ''
    return typeof part === 'string' ? text : parsed(valueHtml({ key: part.key, spec: part.spec, text }))
  })
  element.replaceChildren(...nodes)
}

/** The table of contents repeats the headings as plain text. */
function echoInContents(value: Element, text: string): void {
  const id = value.closest('h2, h3, h4, h5, h6')?.id
  const link =
    id && all<HTMLAnchorElement>('[id="sw:contents"] a').find(({ hash }) => hash === `#${encodeURIComponent(id)}`)
  if (!link) return
  const lang = value.closest('.translation')?.getAttribute('lang')
  const label = link.querySelector(lang ? `[lang="${lang}"]` : 'span') ?? link
  const typed = value.previousSibling?.textContent?.trimStart() ?? ''
  label.textContent = label.textContent.replace(typed + value.textContent, () => typed + text)
}
