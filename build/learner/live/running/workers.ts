import type { WorkerPart } from '../../../executor/worker/messages.ts'
import type { Parts } from '../../page/parts.ts'
import type { Published } from '../../program.ts'
import { LessonWorker } from './lesson-worker.ts'

/** A page's workers. One serves run after run until it is lost, and once that has happened a spare is kept ready. */
export class Workers {
  /** The parts that any run has needed, which every later worker gets. */
  readonly wanted = new Set<WorkerPart>()
  readonly #published: Published
  readonly #parts: Parts
  #engineUrl?: string
  /** The worker of the last run, once it is known to be fit for another. */
  #used?: Promise<LessonWorker | undefined>
  #spare?: Promise<LessonWorker>
  #hasRun = false

  constructor(published: Published, parts: Parts) {
    this.#published = published
    this.#parts = parts
  }

  /** Gets ready for a run. A failure to load is left for that run to report. */
  prepare(): void {
    this.#loadParts().catch(() => {})
    if (!this.#hasRun) this.#startSpare()
    for (const idle of [this.#used, this.#spare]) if (idle) this.#warm(idle).catch(() => {})
  }

  /** A worker that has all the wanted parts. The caller gives it back to `release`. */
  async take(): Promise<LessonWorker> {
    const [hasRun, used] = [this.#hasRun, this.#used]
    this.#hasRun = true
    this.#used = undefined
    return this.#sendParts((await used) ?? this.#takeSpare(hasRun))
  }

  release(taken: Promise<LessonWorker>, isReusable: Promise<boolean> | boolean): void {
    this.#used = Promise.all([taken, isReusable]).then(
      ([worker, isKept]) => {
        if (isKept) return worker
        worker.close()
        this.#startSpare()
        return undefined
      },
      () => undefined,
    )
  }

  /** A lesson that has lost one worker is likely to lose the next, so another starts while that one runs. */
  #takeSpare(hasLostOne: boolean): Promise<LessonWorker> {
    const taken = this.#spare ?? this.#start()
    this.#spare = undefined
    if (hasLostOne) this.#startSpare()
    return taken
  }

  #startSpare(): void {
    if (this.#spare) return
    const spare = this.#start()
    this.#spare = spare
    this.#warm(spare).catch(() => {})
    spare.catch(() => {
      if (this.#spare === spare) this.#spare = undefined
    })
  }

  /** Gives a worker the parts that it lacks, and has it try them out, unless a run has taken it meanwhile. */
  async #warm(idle: Promise<LessonWorker | undefined>): Promise<void> {
    const [worker, parts] = await Promise.all([idle, this.#loadParts()])
    if (!worker || (idle !== this.#spare && idle !== this.#used)) return
    const [own = []] = this.#published.programs
    for (const [name, part] of parts) worker.sendPart(name, part)
    worker.warm(this.#published.cells.filter(({ position }) => own.includes(position)))
  }

  #loadParts(): Promise<[WorkerPart, unknown][]> {
    return Promise.all([...this.wanted].map(async (name) => [name, await this.#parts.shared(`${name}.js`)]))
  }

  /** The parts load while the worker starts. */
  async #sendParts(starting: LessonWorker | Promise<LessonWorker>): Promise<LessonWorker> {
    try {
      const [worker, parts] = await Promise.all([starting, this.#loadParts()])
      for (const [name, part] of parts) worker.sendPart(name, part)
      return worker
    } catch (thrown) {
      Promise.resolve(starting).then(
        (worker) => worker.close(),
        () => {},
      )
      throw thrown
    }
  }

  async #start(): Promise<LessonWorker> {
    const engine = await this.#parts.shared('engine.js')
    // The engine asks for parts as any part does, and is itself the one that has them.
    const script = `{const { part } = (${engine})((name) => part(name))}`
    // From `file://`, a worker can only be made of a Blob.
    this.#engineUrl ??= URL.createObjectURL(new Blob([script], { type: 'text/javascript' }))
    const worker = await LessonWorker.start(this.#engineUrl)
    const { lessonFiles, program } = this.#published
    worker.send({ type: 'lesson', lessonFiles, program })
    return worker
  }
}
