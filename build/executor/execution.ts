import type { Compiled } from './compile/compile.ts'
import type { Runtime } from './compile/runtime.ts'
import type { Host, Report } from './host.ts'
import type { Kit } from './kit/api.ts'
import { createConsole, type LessonConsole } from './kit/console.ts'
import { explain } from './kit/explain.ts'
import { createKit } from './kit/kit.ts'
import { Recorder } from './kit/recorder.ts'
import { type Rng, seededRng } from './kit/rng.ts'
import { createRuntime } from './lesson-runtime.ts'
import type { Explanation, FileFrame, Frame, Run, RunDiagnostic } from './program.ts'
import type { Recording } from './recording.ts'

/** The name under which a host evaluates the joined cells, and so their `file` in a stack trace. */
export const PROGRAM = 'showwork:lesson'

/** A lesson's compiled cells. */
export type Main = (runtime: Runtime) => Promise<void>

/** What it takes to explain an error in them. */
export type DebugInfo = Pick<Compiled, 'names' | 'locate'>

/** What a cached cell changes in the run beside its variables, and so must put back when it is skipped. */
export interface RunState extends Pick<Host, 'settings' | 'variation'> {
  recorder: Recorder
  diagnostics: RunDiagnostic[]
  random: Rng
  /** `first` is the first cell that used `rng` or `Math.random`. */
  draws: { first?: number }
}

const mostDiagnostics = 50

/**
 * One run of a lesson's cells, and the one place that connects the kit to a host. The host installs `console` and
 * `random` as globals first. Exports carry this file, so it must not import the compiler.
 */
export class Execution {
  readonly kit: Kit
  readonly console: LessonConsole
  readonly runtime: Runtime
  readonly #host: Host
  readonly #recorder: Recorder
  readonly #diagnostics: RunDiagnostic[] = []
  #debugInfo: DebugInfo = { names: [], locate: () => undefined }
  readonly #draws: RunState['draws'] = {}
  #rng: Rng | undefined

  constructor(host: Host) {
    this.#host = host
    this.#recorder = new Recorder({ overflow: host.abort, output: host.output, origin: host.origin })
    this.console = createConsole(this.#recorder, host.format)
    const noteDraw = (): void => this.#noteDraw()
    this.kit = createKit(this.#recorder, {
      get variation() {
        noteDraw()
        return host.variation
      },
      settings: host.settings,
      drawing: host.drawing,
      readBytes: host.readBytes,
      parseCsv: host.parseCsv,
      warn: (message, remedy) => this.#report({ severity: 'warning', code: 'figure', message, remedy }),
      falseClaim: (claim, noted) => {
        const remedy =
          'The results no longer support it. Fix the code, or change the claim and the prose that relies on it.'
        const message = `This claim is false: "${claim}"`
        const operands = host.describeOperands?.(noted)
        this.#report({ severity: 'error', code: 'false-claim', message, remedy, claim, operands })
      },
    })
    this.runtime = createRuntime(this.kit, this.#recorder, host, (report) => this.#report(report))
  }

  /** What the cells have produced so far. */
  get recording(): Recording {
    return this.#recorder.recording
  }

  get state(): RunState {
    const { settings, variation } = this.#host
    const [recorder, diagnostics, draws] = [this.#recorder, this.#diagnostics, this.#draws]
    return { recorder, diagnostics, random: this.#generator(), draws, settings, variation }
  }

  async run(main: Main, debugInfo: DebugInfo): Promise<Run> {
    this.#debugInfo = debugInfo
    try {
      await main(this.runtime)
      const firstDraw = this.#draws.first
      return { recording: this.recording, diagnostics: this.#diagnostics, firstDraw, seedless: firstDraw === undefined }
    } catch (thrown) {
      return this.endedBy(thrown)
    }
  }

  /** `Math.random`, with the same seed in every lesson. */
  random(): number {
    this.#noteDraw()
    return this.#generator().random()
  }

  print(text: string): void {
    this.#recorder.print(text)
  }

  /** The run so far, with `thrown` as its last error. `preface` says how that escaped, if not from a cell. */
  endedBy(thrown: unknown, preface = ''): Run {
    const { message, ...explanation } = explain(thrown, this.#host.format, this.#debugInfo.names)
    return this.endedAt(this.#host.framesOf?.(this.runtime.traced(thrown)), {
      ...explanation,
      message: preface + message,
    })
  }

  /** The run so far, with one last error at a stack trace of the host's. */
  endedAt(stack: FileFrame[] | undefined, explanation: Explanation): Run {
    const last: RunDiagnostic = { severity: 'error', ...explanation, frames: this.locate(stack) }
    return { recording: this.recording, diagnostics: [...this.#diagnostics, last] }
  }

  /** A stack trace of the host's in terms of cells. It always ends in one. */
  locate(stack: FileFrame[] = []): Frame[] {
    const frames = stack.flatMap((frame): Frame[] => {
      if (frame.file !== PROGRAM) return [frame]
      const inCell = this.#debugInfo.locate({ line: frame.line ?? 0, column: frame.column ?? 1 })
      return inCell ? [inCell] : []
    })
    const last = frames.findLastIndex((frame) => 'cell' in frame)
    return last < 0 ? [...frames, { cell: this.#recorder.cell }] : frames.slice(0, last + 1)
  }

  #generator(): Rng {
    this.#rng ??= seededRng(0, this.#host.variation)
    return this.#rng
  }

  #noteDraw(): void {
    this.#draws.first ??= this.#recorder.cell
  }

  #report(report: Report): void {
    this.#host.reported?.(report)
    const kept = this.#diagnostics
    if (kept.length < mostDiagnostics || !kept.some(({ severity }) => severity === report.severity)) {
      kept.push({ ...report, frames: this.locate(this.#host.framesOf?.(new Error())) })
    }
  }
}
