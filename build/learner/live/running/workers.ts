import type { Request, Started, WorkerPart } from '../../../executor/worker/messages.ts'
import type { Parts } from '../../page/parts.ts'
import type { Published } from '../../program.ts'

interface LessonWorker {
  worker: Worker
  port: MessagePort
  /** The scripts that it has been sent. */
  parts: Set<WorkerPart>
}

/** The host's Content-Security-Policy does not let a worker run the lesson. */
export class BlockedByCsp extends Error {}

export function send({ port }: LessonWorker, request: Request): void {
  port.postMessage(request)
}

export function close({ worker, port }: LessonWorker): void {
  port.close()
  worker.terminate()
}

/** Gives each run a worker of its own, so that no global state carries over. The next is started in advance. */
export class Workers {
  /** The parts that any run has needed, which every later worker gets. */
  readonly wanted = new Set<WorkerPart>()
  readonly #published: Published
  readonly #parts: Parts
  #engineUrl?: string
  #spare?: Promise<LessonWorker>

  constructor(published: Published, parts: Parts) {
    this.#published = published
    this.#parts = parts
  }

  /** A failure to load is left for the run that needs the worker to report. */
  prepare(...parts: WorkerPart[]): void {
    for (const part of parts) this.wanted.add(part)
    if (this.#spare) {
      this.#spare.then((lessonWorker) => this.sendParts(lessonWorker)).catch(() => {})
      return
    }
    const [own = []] = this.#published.programs
    const cells = this.#published.cells.filter(({ position }) => own.includes(position))
    this.#spare = this.#start()
    this.#spare
      .then((lessonWorker) => send(lessonWorker, { type: 'warm', cells }))
      .catch(() => {
        this.#spare = undefined
      })
  }

  /** The caller closes it. */
  take(): Promise<LessonWorker> {
    const taken = this.#spare ?? this.#start()
    this.#spare = undefined
    return taken
  }

  /** Sends a worker the wanted parts that it lacks. */
  async sendParts(lessonWorker: LessonWorker): Promise<LessonWorker> {
    const sending = [...this.wanted].map(async (name) => {
      const part = await this.#parts.shared(`${name}.js`)
      if (!lessonWorker.parts.has(name)) send(lessonWorker, { type: 'part', name, source: String(part) })
      lessonWorker.parts.add(name)
    })
    await Promise.all(sending)
    return lessonWorker
  }

  async #start(): Promise<LessonWorker> {
    const engine = await this.#parts.shared('engine.js')
    // From `file://`, a worker can only be made of a Blob.
    this.#engineUrl ??= URL.createObjectURL(new Blob([`(${engine})()`], { type: 'text/javascript' }))
    const lessonWorker = await startWorker(this.#engineUrl)
    send(lessonWorker, { type: 'lesson', lessonFiles: this.#published.lessonFiles })
    return this.sendParts(lessonWorker)
  }
}

/** A CSP shows in three ways: `new Worker` throws, an error event has no message, or `importScripts` fails. */
function startWorker(url: string): Promise<LessonWorker> {
  return new Promise((resolve, reject) => {
    let worker: Worker
    try {
      worker = new Worker(url)
    } catch {
      return reject(new BlockedByCsp())
    }
    const { port1: port, port2 } = new MessageChannel()
    const lessonWorker: LessonWorker = { worker, port, parts: new Set() }
    function fail(error: Error): void {
      close(lessonWorker)
      reject(error)
    }
    worker.onerror = ({ message }) => fail(message ? new Error(message) : new BlockedByCsp())
    port.onmessage = ({ data }: MessageEvent<Started>) =>
      data.mayRunScripts ? resolve(lessonWorker) : fail(new BlockedByCsp())
    worker.postMessage(null, [port2])
  })
}
