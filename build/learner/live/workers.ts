import type { Request, Started } from '../../executor/worker/messages.ts'
import type { Parts } from '../page/parts.ts'
import type { Published, WorkerPart } from '../program.ts'

export interface Realm {
  worker: Worker
  port: MessagePort
  /** Those that it has been sent. */
  parts: Set<WorkerPart>
}

/** The host's Content-Security-Policy does not let a worker run the lesson. */
export class Forbidden extends Error {}

export function send({ port }: Realm, request: Request): void {
  port.postMessage(request)
}

export function close({ worker, port }: Realm): void {
  port.close()
  worker.terminate()
}

/** Gives each run a worker of its own, so that none sees what another left. The next is made ready in advance. */
export class Workers {
  /** The parts that any run has needed, which every later worker gets. */
  readonly wanted = new Set<WorkerPart>()
  readonly #published: Published
  readonly #parts: Parts
  #engineUrl?: string
  #spare?: Promise<Realm>

  constructor(published: Published, parts: Parts) {
    this.#published = published
    this.#parts = parts
  }

  /** A failure to load is left for the run that needs the worker to report. */
  prepare(...parts: WorkerPart[]): void {
    for (const part of parts) this.wanted.add(part)
    if (this.#spare) {
      this.#spare.then((realm) => this.equip(realm)).catch(() => {})
      return
    }
    const [own = []] = this.#published.programs
    const cells = this.#published.cells.filter(({ position }) => own.includes(position))
    this.#spare = this.#start()
    this.#spare
      .then((realm) => send(realm, { type: 'warm', cells }))
      .catch(() => {
        this.#spare = undefined
      })
  }

  /** The caller closes it. */
  take(): Promise<Realm> {
    const taken = this.#spare ?? this.#start()
    this.#spare = undefined
    return taken
  }

  /** Sends a worker the wanted parts that it lacks. */
  async equip(realm: Realm): Promise<Realm> {
    const lacking = [...this.wanted].filter((name) => !realm.parts.has(name))
    await Promise.all(
      lacking.map(async (name) => {
        const source = String(await this.#parts.shared(`${name}.js`))
        if (realm.parts.has(name)) return
        realm.parts.add(name)
        send(realm, { type: 'part', name, source })
      }),
    )
    return realm
  }

  async #start(): Promise<Realm> {
    const engine = await this.#parts.shared('engine.js')
    // From `file://`, a worker can only be made of a Blob.
    this.#engineUrl ??= URL.createObjectURL(new Blob([`(${engine})()`], { type: 'text/javascript' }))
    const realm = await startWorker(this.#engineUrl)
    send(realm, { type: 'lesson', surroundings: this.#published.surroundings })
    return this.equip(realm)
  }
}

/** Browsers refuse a worker in three ways: by throwing, by an error that has no message, or when it loads a script. */
function startWorker(url: string): Promise<Realm> {
  return new Promise((resolve, reject) => {
    let worker: Worker
    try {
      worker = new Worker(url)
    } catch {
      return reject(new Forbidden())
    }
    const { port1: port, port2 } = new MessageChannel()
    const realm: Realm = { worker, port, parts: new Set() }
    function fail(error: Error): void {
      close(realm)
      reject(error)
    }
    worker.onerror = ({ message }) => fail(message ? new Error(message) : new Forbidden())
    port.onmessage = ({ data }: MessageEvent<Started>) => (data.mayRunScripts ? resolve(realm) : fail(new Forbidden()))
    worker.postMessage(null, [port2])
  })
}
