import type { RootContent } from 'mdast'
import type { Placeholder } from '../lesson/nodes.ts'
import { addError, type Reading } from '../lesson/reading.ts'
import { valueText } from './fill.ts'
import type { Caption, Joined, Quote } from './joined.ts'
import { isFormula } from './page-nodes.ts'
import { unknownKeyReporter } from './unknown-keys.ts'

/** In characters. Each placeholder repeats its value, so a page could grow as the square of its lesson. */
export const mostQuoted = 20_000_000

export function captionText(caption: Caption): string {
  return caption.map((part) => (typeof part === 'string' ? part : part.text)).join('')
}

/** The node itself, or what may be placeholders in its TeX. */
export function placeholdersIn(node: RootContent): Placeholder[] {
  if (isFormula(node)) return (node.parts ?? []).filter((part) => typeof part !== 'string')
  return node.type === 'placeholder' ? [node] : []
}

/** Gives a function that resolves a placeholder. It adds to `formats` each new format that one asks for. */
export function quoter(
  { lesson, cells, values }: Pick<Joined, 'lesson' | 'cells' | 'values'>,
  formats: Map<string, Joined['formats'][number]>,
  reading: Reading,
): (placeholder: Placeholder) => Quote {
  const cellIds = new Map(cells.flatMap(({ result, id }) => (result?.values ?? []).map(({ key }) => [key, id])))
  const reportUnknown = unknownKeyReporter(lesson, values, reading)
  let quoted = 0

  function textOf(placeholder: Placeholder): string {
    const { key, spec } = placeholder
    if (quoted > mostQuoted) return ''
    const text = valueText(placeholder, values, ({ message, remedy }) =>
      addError(reading, 'bad-format', placeholder, message, remedy),
    )
    if (text === undefined) return placeholder.value
    if (spec && spec !== values.get(key)?.spec) formats.set(`${key}:${spec}`, { key, spec, text })
    quoted += text.length
    if (quoted <= mostQuoted) return text
    const message = 'The placeholders up to here quote more than 20 MB of values.'
    addError(reading, 'limit', placeholder, message, 'Quote a long value once, or record a shorter one.')
    return ''
  }

  return (placeholder) => {
    const { key, spec, within } = placeholder
    if (!values.has(key)) reportUnknown(placeholder)
    return { key, spec, within, text: textOf(placeholder), cellId: within ? undefined : cellIds.get(key) }
  }
}
