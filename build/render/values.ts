import { formatRecorded } from '../executor/kit/format.ts'
import type { RecordedValue, Recording } from '../executor/recording.ts'
import type { Lesson } from '../lesson/lesson.ts'
import type { Placeholder } from '../lesson/nodes.ts'
import { placeOf } from '../lesson/places.ts'
import { addError, type Reading } from '../lesson/reading.ts'
import { error, type Note } from '../shared/diagnostic.ts'
import { escapeHtml } from '../shared/escape.ts'
import { nearMiss } from '../shared/nearest.ts'
import { isUserError } from '../shared/user-error.ts'
import type { Rendered } from './article.ts'
import { valueHtml } from './html.ts'
import { idleRecords } from './idle-records.ts'
import { suggester } from './suggester.ts'

export interface Filled {
  html: string
  text: string
  /** Where the value was recorded, if that cell is on the page. */
  source?: { key: string; cellId: string }
}

/** In characters. Each placeholder repeats its value, so a page could grow as the square of its lesson. */
const mostQuoted = 20_000_000

/** Fills a lesson's placeholders, and notes the formats that they ask for. */
export class Values {
  readonly #recorded = new Map<string, { value: RecordedValue; cellId?: string }>()
  readonly #formats = new Map<string, Rendered['formats'][number]>()
  readonly #lesson: Lesson
  readonly #reading: Reading
  #idle?: Map<string, Note & { remedy: string }>
  #quoted = 0
  readonly #suggest = suggester(this.#recorded)

  constructor(lesson: Lesson, recording: Recording, cellIds: Map<number, string>, reading: Reading) {
    this.#lesson = lesson
    this.#reading = reading
    for (const [index, cell] of lesson.cells.entries()) {
      for (const value of recording.cells[cell.run ?? -1]?.values ?? []) {
        this.#recorded.set(value.key.normalize(), { value, cellId: cellIds.get(index) })
      }
    }
  }

  get formats(): Rendered['formats'] {
    return [...this.#formats.values()]
  }

  /** What readers see. `linked` is false where a link may not stand. */
  fill(placeholder: Placeholder, linked: boolean): Filled {
    const { within, spec } = placeholder
    const found = this.#recorded.get(placeholder.key)
    if (!found) this.#unknown(placeholder)
    const text = found ? this.#withinLimit(this.#format(found.value, placeholder), placeholder) : placeholder.value
    if (within === 'text') return { html: escapeHtml(text), text }
    const shown = { key: found?.value.key ?? placeholder.key, spec, text }
    return {
      html: valueHtml(shown, linked && !within ? found?.cellId : undefined, within === 'svg' ? 'tspan' : 'span'),
      text,
      source: found?.cellId && !within ? { key: shown.key, cellId: found.cellId } : undefined,
    }
  }

  /** In TeX, `{{a}}` is a placeholder only if `a` was recorded. A slip for a key is an error all the same. */
  isMeant(placeholder: Placeholder): boolean {
    if (this.#recorded.has(placeholder.key)) return true
    const meant =
      placeholder.key.length > 1 &&
      nearMiss(
        placeholder.key,
        [...this.#recorded.keys()].filter((key) => key.length >= 3),
      )
    if (meant) {
      const remedy = `Did you mean \`{{${meant}}}\`? If this is plain TeX, put a space between the braces: \`{ {${placeholder.key}} }\`.`
      addError(this.#reading, 'unknown-key', placeholder, `No cell records \`${placeholder.key}\`.`, remedy)
    }
    return false
  }

  #withinLimit(text: string, placeholder: Placeholder): string {
    if (this.#quoted > mostQuoted) return ''
    this.#quoted += text.length
    if (this.#quoted <= mostQuoted) return text
    const message = 'The placeholders up to here quote more than 20 MB of values.'
    addError(this.#reading, 'limit', placeholder, message, 'Quote a long value once, or record a shorter one.')
    return ''
  }

  #format(value: RecordedValue, placeholder: Placeholder): string {
    const { spec } = placeholder
    if (!spec || spec === value.spec) return value.text
    try {
      const text = formatRecorded(value, spec)
      this.#formats.set(`${value.key}:${spec}`, { key: value.key, spec, text })
      return text
    } catch (thrown) {
      if (!isUserError(thrown)) throw thrown
      addError(this.#reading, 'placeholder', placeholder, thrown.message, thrown.remedy)
      return value.text
    }
  }

  #unknown(placeholder: Placeholder): void {
    const { key, value } = placeholder
    this.#idle ??= idleRecords(this.#lesson)
    const idle = this.#idle.get(key)
    const meant = idle ? undefined : this.#suggest(key)
    const otherwise = `ecord it in a cell with \`record('${key}', …)\`, or write \`\\${value}\` to keep the braces.`
    const suggestion =
      meant && nearMiss(key, [meant])
        ? `Did you mean \`{{${meant}}}\`?`
        : `The nearest key is \`${meant}\`. Otherwise r${otherwise}`
    const remedy = idle?.remedy ?? (meant ? suggestion : `R${otherwise}`)
    const notes = idle && [{ message: idle.message, place: idle.place }]
    this.#reading.diagnostics.push(
      error('unknown-key', placeOf(this.#lesson, placeholder), `No cell records \`${key}\`.`, remedy, notes),
    )
  }
}
