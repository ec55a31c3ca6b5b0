import { cellName } from '../pipeline/running/cell-name.ts'
import type { CellEvent } from '../pipeline/running/run-program.ts'
import { printable } from '../shared/printable.ts'

/** In a log, a cell is named once it has run for this long, and again at each interval. */
const slowMilliseconds = 2000
const logIntervalMilliseconds = 5000
/** In a terminal, a cell is named once it has run for this long. */
const noticedMilliseconds = 500

export const secondsSince = (start: number): string => `${Math.floor((performance.now() - start) / 1000)} s`

/** `setting` tells apart the runs that `check` makes of one lesson. */
export type RunningCell = CellEvent & { setting?: string }

export const runKey = (file: string, setting = ''): string => `${file}\n${setting}`

function describe(event: RunningCell): string {
  const setting = event.setting ? ` with ${event.setting}` : ''
  return `${event.lesson.file}:${event.cell.fence.line}: running ${cellName(event)}${setting}, ${secondsSince(event.at)}`
}

/** Shows which cells are running: on one changing line in a terminal, and now and then on plain lines elsewhere. */
export class StatusLine {
  readonly isLive = Boolean(process.stderr.isTTY) && !process.env.CI
  readonly #log: (line: string) => unknown
  /** By run: when its cell began, and when the log next names it. */
  readonly #due = new Map<string, { began: number; at: number }>()
  #isShown = false

  constructor(log: (line: string) => unknown) {
    this.#log = log
  }

  /** To be called several times a second. `counts` stands before the cell in a terminal. */
  show(running: RunningCell[], counts?: string): void {
    if (this.isLive) this.#draw(running, counts)
    else for (const event of running) this.#logIfDue(event)
  }

  /** To be called before anything else is printed. */
  clear(): void {
    if (this.#isShown) process.stderr.write('\r\x1b[K')
    this.#isShown = false
  }

  #draw(running: RunningCell[], counts?: string): void {
    const noticed = running.filter(({ at }) => performance.now() - at >= noticedMilliseconds)
    const [oldest, ...others] = noticed.sort((a, b) => a.at - b.at)
    const cell = oldest && printable(describe(oldest)) + (others.length > 0 ? `, and ${others.length} more` : '')
    const whole = [counts, cell].filter(Boolean).join(' · ')
    const width = (process.stderr.columns || 80) - 1
    const line = whole.length > width && cell ? cell : whole
    if (!line) {
      this.clear()
      return
    }
    // A line that wrapped could not be erased, so wrapping is off for it: some characters take two columns.
    process.stderr.write(`\r\x1b[K\x1b[?7l${line.length > width ? `…${line.slice(1 - width)}` : line}\x1b[?7h`)
    this.#isShown = true
  }

  #logIfDue(event: RunningCell): void {
    const key = runKey(event.lesson.file, event.setting)
    const known = this.#due.get(key)
    if (performance.now() < (known?.began === event.at ? known.at : event.at + slowMilliseconds)) return
    this.#due.set(key, { began: event.at, at: performance.now() + logIntervalMilliseconds })
    this.#log(printable(describe(event)))
  }
}
