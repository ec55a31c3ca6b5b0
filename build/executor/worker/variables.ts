// Looks at a cell's variables without changing them: no getter is called, and no iterator of the lesson's is advanced.
import type { VariableView } from './messages.ts'

const mostRows = [200, 50, 20, 10, 10]
const mostColumns = 12
const mostValues = 6000
const longestText = 200

type Entry = [name: string, value: unknown]

/** Stands where there is no value to show. */
class NoValue {
  readonly text: string

  constructor(text: string) {
    this.text = text
  }
}

/** Breadth first, so that one huge value cannot use up `mostValues` before the others are shown. */
export function showVariables(getters: Record<string, () => unknown>): VariableView {
  const variables = Object.entries(getters).map(([name, get]): Entry => [name, attempt(get)])
  const queue: { shown: VariableView; value: object; within: object[] }[] = []
  let count = 0

  function show(value: unknown, within: object[]): VariableView {
    count++
    if (within.includes(value as object)) return { text: '[Circular]' }
    const shown = { text: String(attempt(() => summary(value), '?')) }
    if (holdsOthers(value)) queue.push({ shown, value, within: [...within, value] })
    return shown
  }

  const rows = variables.slice(0, mostRows[0]).map(([name, value]) => ({ name, cells: [show(value, [])] }))
  for (const { shown, value, within } of queue) {
    const limit = mostRows[within.length]
    if (count > mostValues) break
    if (!limit) continue
    attempt(() => {
      const entries = entriesOf(value, limit)
      const columns = columnsOf(entries.map(([, entry]) => entry))
      if (entries.length === 0) return
      shown.columns = columns
      shown.more = sizeOf(value) - entries.length
      shown.rows = entries.map(([name, entry]) => ({
        name,
        cells: columns?.map((column) => show(own(entry as object, column), within)) ?? [show(entry, within)],
      }))
    })
  }
  return { text: '', rows, more: variables.length - rows.length }
}

/** A variable may not be initialised yet, and a Proxy may throw. */
function attempt(get: () => unknown, otherwise: unknown = new NoValue('')): unknown {
  try {
    return get()
  } catch {
    return otherwise
  }
}

function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && 'length' in value)
}

function holdsOthers(value: unknown): value is object {
  return typeof value === 'object' && value !== null && !(value instanceof NoValue) && !(value instanceof Error)
}

function own(object: object, key: string): unknown {
  const property = Object.getOwnPropertyDescriptor(object, key)
  return !property ? new NoValue('') : 'value' in property ? property.value : new NoValue('[Getter]')
}

function sizeOf(value: object): number {
  if (isList(value)) return value.length
  return value instanceof Map || value instanceof Set ? value.size : Object.keys(value).length
}

function entriesOf(value: object, limit: number): Entry[] {
  if (value instanceof Map || value instanceof Set) {
    const entries: Entry[] = []
    for (const [key, entry] of value.entries()) {
      if (entries.length === limit) break
      entries.push([value instanceof Set ? String(entries.length) : summary(key), entry])
    }
    return entries
  }
  const keys = isList(value)
    ? Array.from({ length: Math.min(limit, value.length) }, (_, index) => String(index))
    : Object.keys(value).slice(0, limit)
  return keys.map((key) => [clipped(key), own(value, key)])
}

/** The shared fields of entries that are all small records, or all short lists. */
function columnsOf(entries: unknown[]): string[] | undefined {
  const isRow = (entry: unknown): entry is object =>
    holdsOthers(entry) && !(entry instanceof Map || entry instanceof Set) && sizeOf(entry) <= mostColumns
  if (entries.length < 2 || !entries.every(isRow)) return undefined
  const keys = entries.map((entry) => Object.keys(entry))
  const columns = [...new Set(keys.flat())]
  const areAlike = keys.every((some) => some.length > 0 && some.length * 2 >= columns.length)
  return areAlike && columns.length <= mostColumns ? columns : undefined
}

function clipped(text: string): string {
  return text.length > longestText ? `${text.slice(0, longestText)}…` : text
}

function summary(value: unknown, isInner = false): string {
  if (value instanceof NoValue) return value.text
  if (typeof value === 'string') return JSON.stringify(clipped(value))
  if (typeof value === 'bigint') return `${clipped(String(value))}n`
  if (typeof value === 'function')
    return /^class\b/.test(Function.prototype.toString.call(value)) ? 'class' : 'function'
  if (value instanceof Date) return value.toJSON() ?? 'Invalid Date'
  if (!holdsOthers(value) || value instanceof RegExp) return clipped(String(value))
  const kind: string = Object.getPrototypeOf(value)?.constructor?.name || 'Object'
  const isCollection = isList(value) || value instanceof Map || value instanceof Set
  if (isInner) return isCollection ? `${kind}(${sizeOf(value)})` : '{…}'

  const size = sizeOf(value)
  const isKeyed = !isList(value) && !(value instanceof Set)
  const first = entriesOf(value, 4).map(([name, entry]) => `${isKeyed ? `${name}: ` : ''}${summary(entry, true)}`)
  const preview = [...first, ...(size > first.length ? ['…'] : [])].join(', ')
  const name = isCollection ? `${kind}(${size}) ` : kind === 'Object' ? '' : `${kind} `
  return name + (isList(value) ? `[${clipped(preview)}]` : `{${clipped(preview)}}`)
}
