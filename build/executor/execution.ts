import { type Compiled, compile, type Runnable } from './compile/compile.ts'
import type { Lower } from './compile/javascript.ts'
import type { Module, Runtime } from './compile/runtime.ts'
import { type Kit, kitNames } from './kit/api.ts'
import { createConsole, type Format, type LessonConsole } from './kit/console.ts'
import { explain } from './kit/explain.ts'
import { createKit, type Drawing } from './kit/kit.ts'
import { Recorder } from './kit/recorder.ts'
import { type Rng, seededRng } from './kit/rng.ts'
import { createRuntime } from './lesson-runtime.ts'
import type { FileFrame, Frame, Run, RunDiagnostic, SourceCell } from './program.ts'
import type { Output, Recording } from './recording.ts'

/** The name under which a host evaluates the joined cells, and so their `file` in a stack. */
export const PROGRAM = 'showwork:lesson'

/** What differs between running in Node and in a browser. */
export interface Host {
  /** 0, or which of the other seeds to use. */
  variation: number
  format: Format
  lower?: Lower
  /** Loads the modules and the drawing code that the cells will want. */
  prepare(runnable: Runnable): Promise<void>
  evaluate(code: string): (runtime: Runtime) => Promise<void>
  drawing(): Drawing
  import(specifier: string): Promise<Module>
  meta: object
  readBytes(path: string): Promise<Uint8Array>
  /** The calls that led to `thrown`, innermost first, without the host's own. */
  framesOf(thrown: unknown): FileFrame[]
  /** Ends the run at once. */
  abort(run: Run): never
  /** The cell that started the work that is running, where the host can tell. */
  origin?(): number
  cellBegan?(cell: number): void
  /** Awaited after each cell. It gets the cell's variables only if `exposeVariables` is set. */
  cellEnded?(cell: number, variables?: Record<string, () => unknown>): Promise<void> | void
  exposeVariables?: boolean
  output?(cell: number, output: Output): void
}

/** One run of a lesson's cells. The host makes `console` and `random` the globals' before it calls `run`. */
export class Execution {
  readonly kit: Kit
  readonly console: LessonConsole
  readonly #host: Host
  readonly #recorder: Recorder
  readonly #problems: RunDiagnostic[] = []
  #names: string[] = []
  #locate: Compiled['locate'] = () => undefined
  #rng: Rng | undefined
  #isSeeded = false

  constructor(host: Host) {
    this.#host = host
    this.#recorder = new Recorder({
      overflow: (mistake) => host.abort(this.failure(mistake)),
      output: host.output,
      origin: host.origin,
    })
    this.console = createConsole(this.#recorder, host.format)
    const variation = (): number => this.#variation()
    this.kit = createKit(this.#recorder, {
      get variation() {
        return variation()
      },
      drawing: () => host.drawing(),
      readBytes: (path) => host.readBytes(path),
      warn: (message, remedy) => this.#report({ severity: 'warning', code: 'figure', message, remedy }),
      falseClaim: (claim) => {
        const remedy =
          'The results no longer support it. Fix the code, or change the claim and the prose that relies on it.'
        this.#report({
          severity: 'error',
          code: 'false-claim',
          message: `This claim is false: "${claim}"`,
          remedy,
          claim,
        })
      },
    })
  }

  /** What the cells have produced so far. */
  get recording(): Recording {
    return this.#recorder.recording
  }

  /** With `ready`, the cells are compiled here only if a problem must be placed in them. */
  async run(cells: SourceCell[], ready?: Runnable): Promise<Run> {
    const { lower, exposeVariables } = this.#host
    let own: ReturnType<typeof compile> | undefined
    const compileHere = (): ReturnType<typeof compile> => (own ??= compile(cells, { kitNames, lower, exposeVariables }))
    const compiled = ready ?? compileHere()
    if ('problems' in compiled) return { recording: { cells: [] }, problems: compiled.problems }
    this.#names = compiled.names
    this.#locate = (position) => (compileHere() as Partial<Compiled>).locate?.(position)
    await this.#host.prepare(compiled)
    const runtime = createRuntime(this.kit, this.#recorder, this.#host, (problem) => this.#report(problem))
    try {
      await this.#host.evaluate(compiled.code).call(undefined, runtime)
      return { recording: this.#recorder.recording, problems: this.#problems, seedless: !this.#isSeeded }
    } catch (thrown) {
      return this.failure(thrown)
    }
  }

  /** `Math.random`, with the same seed in every lesson. */
  random(): number {
    this.#rng ??= seededRng(0, this.#variation())
    return this.#rng.random()
  }

  print(text: string): void {
    this.#recorder.print(text)
  }

  /** The run so far, ended by `thrown`. `preface` says how it got out, if not through a cell. */
  failure(thrown: unknown, preface = ''): Run {
    const explanation = explain(thrown, this.#host.format, this.#names)
    const problem: RunDiagnostic = {
      severity: 'error',
      ...explanation,
      message: preface + explanation.message,
      frames: this.#framesOf(thrown),
    }
    return { recording: this.#recorder.recording, problems: [...this.#problems, problem] }
  }

  #variation(): number {
    this.#isSeeded = true
    return this.#host.variation
  }

  #report(problem: Omit<RunDiagnostic, 'frames'>): void {
    if (this.#problems.length < 50 || !this.#problems.some(({ severity }) => severity === problem.severity)) {
      this.#problems.push({ ...problem, frames: this.#framesOf(new Error()) })
    }
  }

  #framesOf(thrown: unknown): Frame[] {
    const frames = this.#host.framesOf(thrown).flatMap((frame): Frame[] => {
      if (frame.file !== PROGRAM) return [frame]
      const inCell = this.#locate({ line: frame.line ?? 0, column: frame.column ?? 1 })
      return inCell ? [inCell] : []
    })
    const last = frames.findLastIndex((frame) => 'cell' in frame)
    return last < 0 ? [...frames, { cell: this.#recorder.cell }] : frames.slice(0, last + 1)
  }
}
