import { isNumber, type Values } from '../../../join/fill.ts'
import type { Quote } from '../../../join/joined.ts'
import { turnMarks } from '../../../shared/number-marks.ts'
import { valueName } from '../../../shared/placeholder.ts'
import { pageData } from '../../../theme/client/dom.ts'
import { marksIn } from '../../page-marks.ts'

/** The values that a page was published with. Each has a text for every language that it stands in. */
export class PublishedValues {
  /** By `key` or `key:spec`, as typed. */
  readonly #byName = new Map<string, { quote: Quote; texts: Map<string, string> }>()

  constructor() {
    for (const [, quote] of pageData<[string, Quote][]>('sw:quoted') ?? []) this.add(quote, 'en')
  }

  /** `lang` is that of a translation, or `''`. */
  add(quote: Quote, lang: string): void {
    const { quote: known, texts = new Map() } = this.#byName.get(valueName(quote)) ?? {}
    const merged = { ...quote, href: quote.href ?? known?.href, isNumber: quote.isNumber || known?.isNumber }
    this.#byName.set(valueName(quote), { quote: merged, texts: texts.set(lang, quote.text) })
  }

  /** A run's caption may bring a value into another language. Then `values` tell whether it is a number. */
  get(name: Pick<Quote, 'key' | 'spec'>, lang: string, values: Values): Quote | undefined {
    const { quote, texts } = this.#byName.get(valueName(name)) ?? {}
    if (!quote || !texts) return undefined
    const [from, text] = texts.has(lang) ? [lang, texts.get(lang) as string] : ([...texts][0] as [string, string])
    const value = values.get(name.key)
    const takesMarks = from !== lang && (quote.isNumber || (value && isNumber(value)))
    return { ...quote, text: takesMarks ? turnMarks(text, marksIn(from), marksIn(lang)) : text }
  }
}
