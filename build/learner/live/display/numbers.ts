import { shownValue, type Values } from '../../../join/fill.ts'
import type { Quote } from '../../../join/joined.ts'
import type { Placeholder } from '../../../lesson/nodes.ts'
import { splitPlaceholders } from '../../../lesson/placeholders.ts'
import { quoteHtml } from '../../../render/html.ts'
import { splitAtMarks } from '../../../shared/language-marks.ts'
import { all, parsed } from '../../../theme/client/dom.ts'
import { marksAt, marksIn, translationAt } from '../../page-marks.ts'
import { isSetAsNumber, seenText, shownText, showText } from '../../shown-text.ts'
import { said } from '../words.ts'
import { markChanged, pulse } from './marks.ts'
import { setAttribute, setClass } from './patch.ts'
import { PublishedValues } from './published-values.ts'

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
  readonly #published = new PublishedValues()
  /** Those of the results that are shown. With none, the published texts are. */
  values: Values = new Map()
  #manner: Manner = { isFinal: false, isQuiet: true }

  /** `description` is the lede as typed. The page has it as plain text. */
  constructor(description: string | undefined) {
    const lede = document.querySelector('main > header .lede')
    if (description && lede) this.#markLede(lede, description)
    for (const element of all(ownValues)) {
      const { key = '', spec } = element.dataset
      const href = element.getAttribute('href') ?? undefined
      // A number may have been dragged before this script came.
      const text = element.dataset.was ?? shownText(element)
      this.#published.add({ key, spec, text, href, isNumber: isSetAsNumber(element) }, translationAt(element))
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
      const published = this.#published.get({ key, spec }, translationAt(element), this.values)
      const was = published?.text
      const isWithheld = !!withheld?.has(key)
      const now = isWithheld ? published : shownValue({ key, spec }, this.values, marksAt(element))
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

  /** A caption with its placeholders made into values, which `show` then keeps up to date. `lang` is a translation's. */
  caption(typed: string, lang = ''): Node[] {
    return splitPlaceholders(typed).map((part) => {
      if (typeof part === 'string') return new Text(part)
      return nodeOf(this.quoteOf(part, lang) ?? { key: part.key, spec: part.spec, text: part.value }, true)
    })
  }

  /** Nothing, for a key that neither the run nor the page has. */
  quoteOf({ key, spec }: Placeholder, lang = ''): Quote | undefined {
    const published = this.#published.get({ key, spec }, lang, this.values)
    const shown = shownValue({ key, spec }, this.values, marksIn(lang)) ?? published
    return shown && { key, spec, href: published?.href, ...shown }
  }

  #markLede(lede: Element, typed: string): void {
    const variants = all('.variant', lede)
    const { own, translations } = splitAtMarks(
      typed,
      variants.map(({ lang }) => lang),
    )
    this.#markValuesIn(lede.querySelector(':scope > span') ?? lede, own)
    for (const [lang, text] of translations)
      this.#markValuesIn(variants.find((each) => each.lang === lang) as Element, text)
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
      return typeof part === 'string'
        ? text
        : nodeOf({ key: part.key, spec: part.spec, ...this.quoteOf(part), text }, false)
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
  const lang = translationAt(value)
  const label = link.querySelector(lang ? `[lang="${lang}"]` : 'span') ?? link
  const typed = (value.closest('[data-as]') ?? value).previousSibling?.textContent?.trimStart() ?? ''
  label.textContent = label.textContent.replace(typed + before, () => typed + seenText(value))
}
