import { UserError } from '../../shared/user-error.ts'
import type { CellResult, Claim, Output, RecordedValue, Recording } from '../recording.ts'

export const outputLimit = 1_000_000
// biome-ignore lint/suspicious/noControlCharactersInRegex: ANSI colour codes start with one.
const terminalStyles = /\x1b\[[\d;]*m/g
const utf8 = new TextEncoder()

export interface RecorderEvents {
  /** The run must end, even if the lesson would catch an exception. */
  overflow(error: UserError): never
  output?(cell: number, output: Output): void
  origin?(): number
}

/** Collects outputs, values and claims, each under the cell whose code produced it. */
export class Recorder {
  readonly recording: Recording = { cells: [] }
  /** By key. */
  readonly values = new Map<string, RecordedValue>()
  /** The keys that were recorded, or asked for by `input`, more than once. */
  readonly repeatedKeys: Set<string> = new Set()
  /** The names of figures and of tables, by their lower case. */
  readonly names = { figure: new Map<string, string>(), table: new Map<string, string>() }
  /** For `console.group`, `console.count` and `console.time`. */
  readonly consoleState = { indent: '', counts: new Map<string, number>(), timers: new Map<string, number>() }
  readonly #events: RecorderEvents
  readonly #sizes: number[] = []

  constructor(events: RecorderEvents) {
    this.#events = events
  }

  /** The cell that is running. */
  get cell(): number {
    return Math.max(0, this.recording.cells.length - 1)
  }

  /** The cell that is running, or an earlier one whose timer has fired, say. */
  get #origin(): number {
    return this.#events.origin?.() ?? this.cell
  }

  get #result(): CellResult {
    return this.recording.cells[this.#origin] ?? { outputs: [], values: [], claims: [] }
  }

  beginCell(): void {
    this.recording.cells.push({ outputs: [], values: [], claims: [] })
  }

  print(printed: string): void {
    const text = printed.replace(terminalStyles, '')
    if (text === '') return
    this.#count(text)
    const last = this.#result.outputs.at(-1)
    if (last?.kind === 'text') last.text += text
    else this.#result.outputs.push({ kind: 'text', text })
    this.#events.output?.(this.cell, { kind: 'text', text })
  }

  show(output: Output): void {
    if (output.kind === 'table') this.#count(output.rows.join('\n'))
    else if (output.kind !== 'figure') this.#count(output.text)
    this.noteName(output)
    this.#result.outputs.push(output)
    this.#events.output?.(this.cell, output)
  }

  noteName(output: Output): void {
    if ('name' in output && output.name) this.names[output.kind].set(output.name.toLowerCase(), output.name)
  }

  addValue(value: RecordedValue): void {
    this.#count(value.key + value.text)
    this.#result.values.push(value)
  }

  addClaim(claim: Claim): void {
    this.#count(claim.text)
    this.#result.claims.push(claim)
  }

  printedBy(cell: number): string {
    const outputs = this.recording.cells[cell]?.outputs ?? []
    return outputs.map((output) => (output.kind === 'text' ? output.text : '')).join('')
  }

  #count(text: string): void {
    const origin = this.#origin
    this.#sizes[origin] = (this.#sizes[origin] ?? 0) + utf8.encode(text).length
    if (this.#sizes[origin] > outputLimit) this.#events.overflow(new TooMuchOutput())
  }
}

export class TooMuchOutput extends UserError {
  constructor() {
    super(
      'This cell has more than 1 MB of output.',
      'Print or tabulate a part, such as `rows.slice(0, 10)`, or a summary. This limit cannot be raised.',
    )
  }
}
