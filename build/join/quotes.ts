import type { Cell, Lesson } from '../lesson/lesson.ts'
import type { Placeholder } from '../lesson/nodes.ts'
import { cellPhrase } from '../lesson/placeholders.ts'
import { placeOf } from '../lesson/places.ts'
import { addError, type Reading } from '../lesson/reading.ts'
import { error } from '../shared/diagnostic.ts'
import { nearMiss } from '../shared/nearest.ts'
import { type Values, valueText } from './fill.ts'
import type { Caption, Joined, JoinedCell, Quote } from './joined.ts'
import { suggester } from './suggester.ts'
import { type UnrunRecord, unrunRecords } from './unrun-records.ts'

/** In characters. Each placeholder repeats its value, so a page could grow as the square of its lesson. */
export const mostQuoted = 20_000_000

export function captionText(caption: Caption): string {
  return caption.map((part) => (typeof part === 'string' ? part : part.text)).join('')
}

/** Resolves a page's placeholders, notes the formats that they ask for, and reports those that have no value. */
export class Quotes {
  readonly byNode: Joined['quotes'] = new Map()
  /** By `key:spec`. */
  readonly formats = new Map<string, Joined['formats'][number]>()
  readonly #lesson: Lesson
  readonly #values: Values
  readonly #cellIds: Map<string, string | undefined>
  readonly #reading: Reading
  readonly #suggest: (key: string) => string | undefined
  #unrun?: Map<string, UnrunRecord>
  #quoted = 0

  constructor(lesson: Lesson, cells: JoinedCell[], values: Values, reading: Reading) {
    this.#lesson = lesson
    this.#values = values
    this.#cellIds = new Map(
      cells.flatMap(({ result, id }) => result?.values.map(({ key }) => [key, id] as const) ?? []),
    )
    this.#reading = reading
    this.#suggest = suggester(values)
  }

  add(placeholder: Placeholder): Quote {
    const { key, spec, within } = placeholder
    if (!this.#values.has(key)) this.#unknown(placeholder)
    const text = this.#textOf(placeholder)
    const quote = { key, spec, within, text, cellId: within ? undefined : this.#cellIds.get(key) }
    this.byNode.set(placeholder, quote)
    return quote
  }

  /** In TeX, `{{a}}` is a placeholder only if `a` was recorded. A misspelt key is an error all the same. */
  addInTex(placeholder: Placeholder): void {
    const { key } = placeholder
    if (this.#values.has(key)) return void this.add(placeholder)
    const longKeys = [...this.#values.keys()].filter(({ length }) => length >= 3)
    const meant = key.length > 1 && nearMiss(key, longKeys)
    if (!meant) return
    const remedy = `Did you mean \`{{${meant}}}\`? If this is plain TeX, put a space between the braces: \`{ {${key}} }\`.`
    addError(this.#reading, 'unknown-key', placeholder, `No cell records \`${key}\`.`, remedy)
  }

  /** A caption or alt text that `cell` gave to a figure or a table. */
  addCaption(text: string | undefined, cell: Cell): Caption | undefined {
    if (!text) return undefined
    return cellPhrase(text, this.#lesson, cell).map((part) => (part.type === 'text' ? part.value : this.add(part)))
  }

  #textOf(placeholder: Placeholder): string {
    const { key, spec } = placeholder
    const text = valueText(placeholder, this.#values, ({ message, remedy }) =>
      addError(this.#reading, 'bad-format', placeholder, message, remedy),
    )
    if (text === undefined) return placeholder.value
    if (this.#quoted > mostQuoted) return ''
    if (spec && spec !== this.#values.get(key)?.spec) this.formats.set(`${key}:${spec}`, { key, spec, text })
    this.#quoted += text.length
    if (this.#quoted <= mostQuoted) return text
    const message = 'The placeholders up to here quote more than 20 MB of values.'
    addError(this.#reading, 'limit', placeholder, message, 'Quote a long value once, or record a shorter one.')
    return ''
  }

  #unknown(placeholder: Placeholder): void {
    const { key, value } = placeholder
    this.#unrun ??= unrunRecords(this.#lesson)
    const unrun = this.#unrun.get(key)
    const meant = unrun ? undefined : this.#suggest(key)
    const otherwise = `ecord it in a cell with \`record('${key}', …)\`, or write \`\\${value}\` to keep the braces.`
    const suggestion =
      meant && nearMiss(key, [meant])
        ? `Did you mean \`{{${meant}}}\`?`
        : `The nearest key is \`${meant}\`. Otherwise r${otherwise}`
    const remedy = unrun?.remedy ?? (meant ? suggestion : `R${otherwise}`)
    const notes = unrun && [{ message: unrun.message, place: unrun.place }]
    this.#reading.diagnostics.push(
      error('unknown-key', placeOf(this.#reading, placeholder), `No cell records \`${key}\`.`, remedy, notes),
    )
  }
}
