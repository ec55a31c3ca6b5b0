import type { Recorder } from './recorder.ts'
import { makeTable } from './table.ts'

/** Node's `util.format`, or a port of it. */
export type Format = (...values: unknown[]) => string

export type LessonConsole = Record<string, (...values: never[]) => void>

/** A `console` that prints into the running cell's output. */
export function createConsole(recorder: Recorder, format: Format): LessonConsole {
  const state = recorder.consoleState

  function log(...values: unknown[]): void {
    const text = format(...values)
    recorder.print(`${state.indent ? text.replace(/^/gm, state.indent) : text}\n`)
  }

  function group(...label: unknown[]): void {
    if (label.length > 0) log(...label)
    state.indent += '  '
  }

  function timeLog(label = 'default'): void {
    log(`${label}: ${Date.now() - (state.timers.get(label) ?? Date.now())} ms`)
  }

  return {
    log,
    info: log,
    debug: log,
    warn: log,
    error: log,
    trace: log,
    dir(value: unknown, options?: object) {
      // `format` takes no options, but it passes its `inspect` to a custom inspect method.
      const custom = (_depth: number, _options: object, inspect: Format): string =>
        inspect(value, { ...options, colors: false })
      log({ [Symbol.for('nodejs.util.inspect.custom')]: custom })
    },
    table(data: unknown, columns?: string[]) {
      if (typeof data !== 'object' || data === null) log(data)
      else recorder.show(makeTable(indexedRows(data, columns)))
    },
    assert(condition: unknown, ...values: unknown[]) {
      if (!condition) log(values.length > 0 ? `Assertion failed: ${format(...values)}` : 'Assertion failed')
    },
    group,
    groupCollapsed: group,
    groupEnd() {
      state.indent = state.indent.slice(2)
    },
    count(label = 'default') {
      state.counts.set(label, (state.counts.get(label) ?? 0) + 1)
      log(`${label}: ${state.counts.get(label)}`)
    },
    countReset: (label = 'default') => void state.counts.delete(label),
    time: (label = 'default') => void state.timers.set(label, Date.now()),
    timeLog,
    timeEnd: timeLog,
    clear() {},
  }

  function indexedRows(data: object, columns: string[] | undefined): Record<string, unknown>[] {
    const entries = data instanceof Map ? [...data] : Object.entries(data instanceof Set ? [...data] : data)
    const text = (value: unknown): unknown => (typeof value === 'object' && value !== null ? format(value) : value)
    return entries.map(([index, row]) => {
      const isRow = typeof row === 'object' && row !== null
      const fields = isRow ? (columns ?? Object.keys(row)).map((name) => [name, row[name]]) : [['Values', row]]
      return Object.fromEntries([['(index)', text(index)], ...fields.map(([name, value]) => [name, text(value)])])
    })
  }
}
