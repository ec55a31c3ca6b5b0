import type { Warn } from '../../figure/figure.ts'
import { UserError } from '../../shared/user-error.ts'
import { type Setting, type Settings, settingOf } from '../inputs.ts'
import type { RecordedValue } from '../recording.ts'
import type { Kit } from './api.ts'
import { parseCsv } from './csv/csv.ts'
import { controlOf } from './input.ts'
import type { InputOptions } from './input-options.ts'
import { parseJson } from './json.ts'
import { checkName } from './names.ts'
import { type CsvOptions, checkReadOptions, type Reader } from './read-options.ts'
import type { Recorder } from './recorder.ts'
import { seededRng } from './rng.ts'
import { makeTable } from './table.ts'
import { decodeText, type TextOptions } from './text.ts'
import { checkKey, checkSameValue, describe, toRecordedValue } from './values.ts'

export type Drawing = typeof import('../../figure/drawing.ts')

export interface KitServices {
  /** 0 in a build; `check --seeds` counts it up for other random streams. */
  variation: number
  settings?: Settings
  drawing(): Drawing
  readBytes(path: string): Promise<Uint8Array>
  /** For a host that remembers what it has parsed. */
  parseCsv?: typeof parseCsv
  warn: Warn
  /** `operands` is the third argument that `explainClaims` adds to a call. */
  falseClaim(text: string, operands: unknown): void
}

/** Each run gets a new kit, so that a lesson that mutates it cannot affect another. */
export function createKit(recorder: Recorder, services: KitServices): Kit {
  const { values, names } = recorder

  async function read<Data>(
    reader: Reader,
    file: string | URL,
    options: CsvOptions,
    parse: (text: string, path: string, options: CsvOptions) => Data,
  ): Promise<Data> {
    const path = pathOf(file)
    // `paths.map(readJson)` passes an index.
    const own = typeof options === 'number' ? {} : options
    checkReadOptions(reader, own)
    return parse(decodeText(await services.readBytes(path), path, own), path, own)
  }

  function keep(recorded: RecordedValue): void {
    const earlier = values.get(recorded.key)
    if (earlier) {
      checkSameValue(earlier, recorded)
      recorder.repeatedKeys.add(recorded.key)
    } else {
      values.set(recorded.key, recorded)
      recorder.addValue(recorded)
    }
  }

  function input(key: unknown, initial: unknown, options: InputOptions<Setting> = {}): Setting {
    checkKey(key, "input('rate', 5, { min: 0, max: 10 })")
    const name = key.normalize()
    const followsAnother = [...values.values()].some((other) => other.control && other.key !== name)
    const control = controlOf(key, initial, options, followsAnother)
    const value = settingOf(control, name, services.settings)
    keep({ ...toRecordedValue(key, value, options.format), control })
    return value
  }

  return {
    record(key, value, spec) {
      keep(toRecordedValue(key, value, spec))
      return value
    },
    input: input as Kit['input'],
    figure(name, source, options = {}) {
      checkName('figure', name, names.figure)
      const figure = services.drawing().drawFigure(name.normalize(), source, options, services.warn)
      recorder.show({ kind: 'figure', ...figure })
    },
    get Plot() {
      return services.drawing().Plot
    },
    table(rows, options) {
      const table = makeTable(rows, options)
      if (table.name !== undefined) checkName('table', table.name, names.table)
      recorder.show(table)
    },
    claim(text, condition, operands?: unknown) {
      checkClaim(text, condition)
      recorder.addClaim({ text, holds: condition })
      if (!condition) services.falseClaim(text, operands)
    },
    rng: (seed) => seededRng(seed, services.variation),
    readCsv: <Row>(file: string | URL, options: CsvOptions = {}) =>
      read('readCsv', file, options, (services.parseCsv ?? parseCsv)<Row>),
    readJson: <Data>(file: string | URL, options: TextOptions = {}) => read('readJson', file, options, parseJson<Data>),
    readText: (file: string | URL, options: TextOptions = {}) =>
      read('readText', file, options, (text) => text.replaceAll('\r\n', '\n')),
  }
}

function pathOf(given: unknown): string {
  if (typeof given === 'string') return given
  if (given instanceof URL)
    return given.protocol === 'file:' ? decodeURIComponent(given.pathname).replace(/^\/(?=[a-z]:)/i, '') : given.href
  throw new UserError(
    `The path to read is ${describe(given)}.`,
    "Give a path from the lesson's folder, such as `'data.csv'`.",
  )
}

function checkClaim(text: unknown, condition: unknown): void {
  if (typeof text !== 'string' || text.trim() === '') {
    throw new UserError(
      'This claim has no text.',
      "Put the statement first: `claim('The model wins', score > baseline)`.",
    )
  }
  if (typeof condition === 'boolean') return
  throw new UserError(
    `The condition of the claim "${text}" is ${describe(condition)}, not true or false.`,
    condition instanceof Promise ? 'Put `await` before it.' : 'Give a comparison, such as `score > baseline`.',
  )
}
