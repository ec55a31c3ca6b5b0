import type { RootContent } from 'mdast'
import { keyTarget } from '../lesson/link-paths.ts'
import { type Placeholder, walk } from '../lesson/nodes.ts'
import { addError, type Reporter } from '../lesson/reporter.ts'
import { type Marks, marksOf, withMarks } from '../shared/number-marks.ts'
import { hasPath, valueName } from '../shared/placeholder.ts'
import { isNumber, isSigned, valueText } from './fill.ts'
import type { Joined, Quote } from './joined.ts'
import { mostQuoted, placeholdersIn, reportTooMuchQuoted } from './quotes.ts'
import { ownSource, type ValueSource } from './value-source.ts'

/** Gives one page's placeholders their values, and lists what they ask for beyond the lesson's recorded texts. */
export class Quoter {
  /** These two have English marks, for snapshots. */
  readonly quoted: Joined['quoted'] = new Map()
  readonly formats = new Map<string, Joined['formats'][number]>()
  readonly #lesson: Joined['lesson']
  readonly #own: ValueSource
  readonly #others: Map<string, ValueSource> | undefined
  readonly #reporter: Reporter
  readonly #languages: Map<unknown, string>
  #length = 0

  /** `others` has, by file, each lesson that the page quotes. */
  constructor(
    given: Pick<Joined, 'lesson' | 'nodes' | 'cells' | 'values' | 'inputs'>,
    reporter: Reporter,
    others?: Map<string, ValueSource>,
  ) {
    this.#lesson = given.lesson
    this.#own = ownSource(given, reporter)
    this.#others = others
    this.#reporter = reporter
    this.#languages = translatedNodes(given.nodes)
  }

  /** The number marks of the language that a node stands in. */
  marksAt(node: RootContent): Marks | undefined {
    return marksOf(this.#languages.get(node) ?? this.#lesson.settings.lang)
  }

  /** `lang` is that of the translation that it stands in. */
  quote(placeholder: Placeholder, lang = this.#languages.get(placeholder)): Quote {
    const { spec, within } = placeholder
    const { file, key } = keyTarget(this.#lesson, placeholder.key)
    const source = file === undefined ? this.#own : (this.#others?.get(file) as ValueSource)
    const value = source.values.get(key)
    const name = { key: file === undefined ? key : placeholder.key, spec }
    if (!value) {
      source.reportUnknown(placeholder)
      return { ...name, within, text: placeholder.value }
    }
    const quote: Quote = { ...name, text: this.#textOf(placeholder, key, source), ...source.traitsOf(key) }
    if (isNumber(value)) quote.isNumber = true
    if (hasPath(placeholder.key)) this.quoted.set(valueName(placeholder), quote)
    if (source === this.#own && spec && spec !== value.spec)
      this.formats.set(valueName(name), { key, spec, text: quote.text })
    const shown = within ? { ...quote, within: quote.within ?? within, href: undefined } : quote
    if (!quote.isNumber) return { ...shown, lang }
    const text = withMarks(quote.text, marksOf(lang ?? this.#lesson.settings.lang))
    return { ...shown, text, lang, isSigned: isSigned(spec ?? value.spec) }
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

/** By node or placeholder, the language of the translation that it is in. An inner translation comes later, and so wins. */
function translatedNodes(nodes: RootContent[]): Map<unknown, string> {
  const languages = new Map<unknown, string>()
  for (const translation of nodes) {
    const lang = translation.data?.translation
    if (!lang) continue
    const note = (node: RootContent): void => {
      for (const each of [node, ...placeholdersIn(node)]) languages.set(each, lang)
      if (node.type === 'image' || node.type === 'imageReference')
        for (const each of node.data?.alt ?? []) walk(each, note)
    }
    walk(translation, note)
  }
  return languages
}
