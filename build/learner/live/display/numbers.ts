import { type Values, valueText } from '../../../join/fill.ts'
import type { Quote } from '../../../join/joined.ts'
import type { Placeholder } from '../../../lesson/nodes.ts'
import { splitPlaceholders } from '../../../lesson/placeholders.ts'
import { quoteHtml } from '../../../render/html.ts'
import { valueName } from '../../../shared/placeholder.ts'
import { all, parsed } from '../../../theme/client/dom.ts'
import { said } from '../words.ts'
import { markChanged, pulse } from './marks.ts'

/** A key with a path is another lesson's, which no Run here can change. */
const ownValues = '[data-key]:not([data-key*="#"])'

/** The values that the page's text shows, wherever they stand. */
export class Numbers {
  /** By `key` or `key:spec`, as typed. */
  readonly #published = new Map<string, Quote>(JSON.parse(document.getElementById('sw:quoted')?.textContent ?? '[]'))
  #values: Values = new Map()

  /** `description` is the lede as typed. The page has it as plain text. */
  constructor(description: string | undefined) {
    const lede = document.querySelector('main > header .lede')
    if (description && lede) this.#markValuesIn(lede, description)
    for (const element of all(ownValues)) {
      const { key = '', spec } = element.dataset
      const name = valueName({ key, spec })
      const href = element.getAttribute('href') ?? this.#published.get(name)?.href
      this.#published.set(name, { key, spec, text: element.textContent, href })
    }
  }

  /** With `isFinal`, a value that is not among `values` is marked as one that the run did not produce. */
  show(values: Values, isFinal = false): void {
    this.#values = values
    for (const element of all(ownValues)) {
      const { key = '', spec } = element.dataset
      const was = this.#published.get(valueName({ key, spec }))?.text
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
      const published = this.#publishedAs(part)
      return nodeOf({ ...published, text: valueText(published, this.#values) ?? published.text }, true)
    })
  }

  #publishedAs({ key, spec, value }: Placeholder): Quote {
    return this.#published.get(valueName({ key, spec })) ?? { key, spec, text: value }
  }

  /** Finds the values in a filled-in text by the typed words between them. */
  #markValuesIn(element: Element, typed: string): void {
    const parts = splitPlaceholders(typed.replace(/\s+/g, ' ').trim())
    const pattern = parts.map((part) =>
      typeof part === 'string' ? `(${part.replace(/[^\p{L}\p{N} ]/gu, '.')})` : '(.*?)',
    )
    const texts = new RegExp(`^${pattern.join('')}$`, 'u').exec(element.textContent)?.slice(1)
    if (!texts) return
    const nodes = parts.map((part, index) => {
      const text = texts[index] ?? ''
      return typeof part === 'string' ? text : nodeOf({ ...this.#publishedAs(part), text }, false)
    })
    element.replaceChildren(...nodes)
  }
}

function nodeOf(quote: Quote, linked: boolean): Node {
  return quote.within === 'text' ? new Text(quote.text) : parsed(quoteHtml(quote, linked))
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
