import { shownValue, type Values, valueText } from '../../../join/fill.ts'
import type { Quote } from '../../../join/joined.ts'
import type { Placeholder } from '../../../lesson/nodes.ts'
import { splitPlaceholders } from '../../../lesson/placeholders.ts'
import { quoteHtml } from '../../../render/html.ts'
import { valueName } from '../../../shared/placeholder.ts'
import { all, parsed } from '../../../theme/client/dom.ts'
import { isSetAsNumber, seenText, shownText, showText } from '../../shown-text.ts'
import { said } from '../words.ts'
import { markChanged, pulse } from './marks.ts'
import { setAttribute, setClass } from './patch.ts'

/** A key with a path is another lesson's, which no Run here can change. */
const ownValues = '[data-key]:not([data-key*="#"])'

interface Manner {
  /** A value that the run has not recorded is marked as stale. */
  isFinal: boolean
  /** Nothing pulses, as a drag has many steps. */
  isQuiet: boolean
  /** Keys whose published texts stand in, because a prediction has yet to be revealed. */
  withheld?: Set<string>
}

/** The values that the page's text shows, wherever they stand. */
export class Numbers {
  /** By `key` or `key:spec`, as typed. */
  readonly #published = new Map<string, Quote>(JSON.parse(document.getElementById('sw:quoted')?.textContent ?? '[]'))
  /** Those of the results that are shown. With none, the published texts are. */
  values: Values = new Map()
  #manner: Manner = { isFinal: false, isQuiet: true }

  /** `description` is the lede as typed. The page has it as plain text. */
  constructor(description: string | undefined) {
    const lede = document.querySelector('main > header .lede')
    if (description && lede) this.#markValuesIn(lede, description)
    for (const element of all(ownValues)) {
      const { key = '', spec } = element.dataset
      const name = valueName({ key, spec })
      const href = element.getAttribute('href') ?? this.#published.get(name)?.href
      const isNumber = isSetAsNumber(element) || this.#published.get(name)?.isNumber
      // A number may have been dragged before this script came.
      this.#published.set(name, { key, spec, text: element.dataset.was ?? shownText(element), href, isNumber })
    }
  }

  show(manner: Manner): void {
    this.#manner = manner
    this.update(document, manner.isQuiet)
  }

  /** Brings the values in `root` into line with those that were last shown. */
  update(root: ParentNode, isQuiet = true): void {
    const { isFinal, withheld } = this.#manner
    for (const element of all(ownValues, root)) {
      const { key = '', spec } = element.dataset
      const published = this.#published.get(valueName({ key, spec }))
      const was = published?.text
      const isWithheld = !!withheld?.has(key)
      const now = isWithheld ? published : shownValue({ key, spec }, this.values)
      const { text = shownText(element), isNumber } = now ?? published ?? {}
      const isStale = isFinal && now === undefined
      markChanged(element, text === was ? undefined : was, text)
      setClass(element, 'stale', isStale)
      setClass(element, 'withheld', isWithheld)
      if (isStale || isWithheld) setAttribute(element, 'title', said(isStale ? 'liveStale' : 'liveWithheld'))
      if (shownText(element) === text) continue
      const seen = seenText(element)
      showText(element, text, isNumber)
      echoInContents(element, seen)
      if (!isQuiet) pulse(element)
    }
    nameFormulasLinks(root)
  }

  /** A caption with its placeholders made into values, which `show` then keeps up to date. */
  caption(typed: string): Node[] {
    return splitPlaceholders(typed).map((part) => {
      if (typeof part === 'string') return new Text(part)
      const published = this.#publishedAs(part)
      return nodeOf({ ...published, text: valueText(published, this.values) ?? published.text }, true)
    })
  }

  /** Nothing, for a key that neither the run nor the page has. */
  quoteOf({ key, spec }: Placeholder): Quote | undefined {
    const published = this.#published.get(valueName({ key, spec }))
    const shown = shownValue({ key, spec }, this.values) ?? published
    return shown && { key, spec, href: published?.href, ...shown }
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

/** The link that stands for a value in a formula is named by that value. */
function nameFormulasLinks(root: ParentNode): void {
  const texts = new Map(
    all('math [data-key]', root).map((value) => [`${value.dataset.key}:${value.dataset.spec}`, shownText(value)]),
  )
  for (const link of all('[data-source]', root)) {
    const text = texts.get(`${link.dataset.source}:${link.dataset.spec}`)
    if (text?.trim()) setAttribute(link, 'aria-label', text)
  }
}

/** The table of contents repeats the headings as plain text. */
function echoInContents(value: Element, before: string): void {
  const id = value.closest('h2, h3, h4, h5, h6')?.id
  const link =
    id && all<HTMLAnchorElement>('[id="sw:contents"] a').find(({ hash }) => hash === `#${encodeURIComponent(id)}`)
  if (!link) return
  const lang = value.closest('.translation')?.getAttribute('lang')
  const label = link.querySelector(lang ? `[lang="${lang}"]` : 'span') ?? link
  const typed = (value.closest('[data-as]') ?? value).previousSibling?.textContent?.trimStart() ?? ''
  label.textContent = label.textContent.replace(typed + before, () => typed + seenText(value))
}
