import type { SourceCell } from '../../../executor/program.ts'
import type { CellResult } from '../../../executor/recording.ts'
import type { Request, ResultChange, Started, StoredCell, WorkerPart } from '../../../executor/worker/messages.ts'

/** The host's Content-Security-Policy does not let a worker run the lesson. */
export class BlockedByCsp extends Error {}

/** A worker, with what it has been sent and has sent, so that neither side repeats itself. */
export class LessonWorker {
  readonly worker: Worker
  readonly port: MessagePort
  readonly #parts = new Set<WorkerPart>()
  #warmParts?: number
  /** These two are by cell. */
  readonly #stored: StoredCell[] = []
  readonly #results: CellResult[] = []

  private constructor(worker: Worker, port: MessagePort) {
    this.worker = worker
    this.port = port
  }

  /** A CSP shows in three ways: `new Worker` throws, an error event has no message, or `importScripts` fails. */
  static start(url: string): Promise<LessonWorker> {
    return new Promise((resolve, reject) => {
      let worker: Worker
      try {
        worker = new Worker(url)
      } catch {
        return reject(new BlockedByCsp())
      }
      const { port1: port, port2 } = new MessageChannel()
      const started = new LessonWorker(worker, port)
      function fail(error: Error): void {
        started.close()
        reject(error)
      }
      worker.onerror = ({ message }) => fail(message ? new Error(message) : new BlockedByCsp())
      port.onmessage = ({ data }: MessageEvent<Started>) =>
        data.mayRunScripts ? resolve(started) : fail(new BlockedByCsp())
      worker.postMessage(null, [port2])
    })
  }

  send(request: Request): void {
    this.port.postMessage(request)
  }

  /** `part` is the function that its script delivered. */
  sendPart(name: WorkerPart, part: unknown): void {
    if (!this.#parts.has(name)) this.send({ type: 'part', name, source: String(part) })
    this.#parts.add(name)
  }

  /** Once for each set of parts. */
  warm(cells: SourceCell[]): void {
    if (this.#warmParts !== this.#parts.size) this.send({ type: 'warm', cells })
    this.#warmParts = this.#parts.size
  }

  sendStored(stored: StoredCell): void {
    if (this.#stored[stored.cell] !== stored) this.send({ type: 'stored', stored })
    this.#stored[stored.cell] = stored
  }

  /** What has not changed is the same object as before. */
  resultOf(cell: number, change: ResultChange | undefined): CellResult {
    const before = this.#results[cell] as CellResult
    if (!change) return before
    const [rest, ...pieces] = change.map((piece) => piece && JSON.parse(piece))
    const result = { ...(rest ?? before), outputs: pieces.map((output, at) => output ?? before.outputs[at]) }
    this.#results[cell] = result
    return result
  }

  close(): void {
    this.port.close()
    this.worker.terminate()
  }
}
