import { keyTarget } from '../lesson/link-paths.ts'
import type { Placeholder } from '../lesson/nodes.ts'
import { addError, type Reporter } from '../lesson/reporter.ts'
import { hasPath, valueName } from '../shared/placeholder.ts'
import { valueText } from './fill.ts'
import type { Joined, Quote } from './joined.ts'
import { mostQuoted, reportTooMuchQuoted } from './quotes.ts'
import { ownSource, type ValueSource } from './value-source.ts'

/** Gives one page's placeholders their values, and lists what they ask for beyond the lesson's recorded texts. */
export class Quoter {
  readonly quoted: Joined['quoted'] = new Map()
  readonly formats = new Map<string, Joined['formats'][number]>()
  readonly #lesson: Joined['lesson']
  readonly #own: ValueSource
  readonly #others: Map<string, ValueSource> | undefined
  readonly #reporter: Reporter
  #length = 0

  /** `others` has, by file, each lesson that the page quotes. */
  constructor(
    given: Pick<Joined, 'lesson' | 'cells' | 'values' | 'inputs'>,
    reporter: Reporter,
    others?: Map<string, ValueSource>,
  ) {
    this.#lesson = given.lesson
    this.#own = ownSource(given, reporter)
    this.#others = others
    this.#reporter = reporter
  }

  quote(placeholder: Placeholder): Quote {
    const { spec, within } = placeholder
    const { file, key } = keyTarget(this.#lesson, placeholder.key)
    const source = file === undefined ? this.#own : (this.#others?.get(file) as ValueSource)
    const value = source.values.get(key)
    const name = { key: file === undefined ? key : placeholder.key, spec }
    if (!value) {
      source.reportUnknown(placeholder)
      return { ...name, within, text: placeholder.value }
    }
    const quote = { ...name, text: this.#textOf(placeholder, key, source), ...source.traitsOf(key) }
    if (hasPath(placeholder.key)) this.quoted.set(valueName(placeholder), quote)
    if (source === this.#own && spec && spec !== value.spec)
      this.formats.set(valueName(name), { key, spec, text: quote.text })
    return within ? { ...quote, within: quote.within ?? within, href: undefined } : quote
  }

  #textOf(placeholder: Placeholder, key: string, { values }: ValueSource): string {
    if (this.#length > mostQuoted) return ''
    const text = valueText({ key, spec: placeholder.spec }, values, ({ message, remedy }) =>
      addError(this.#reporter, 'bad-format', placeholder, message, remedy),
    ) as string
    this.#length += text.length
    if (this.#length <= mostQuoted) return text
    reportTooMuchQuoted(placeholder, this.#reporter)
    return ''
  }
}
