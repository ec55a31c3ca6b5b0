import type { SourceCell } from '../../executor/program.ts'
import type { Parts } from '../page/parts.ts'
import type { Published, WorkerPart } from '../program.ts'
import type { Reply, Request } from '../worker/messages.ts'

export interface Job {
  cells: SourceCell[]
  /** The cells whose variables are wanted. */
  watched: number[]
  parts: WorkerPart[]
}

export type Ending = (Reply & { type: 'done' }) | { type: 'stopped' } | { type: 'timeout' }

export interface Listener {
  /** The run starts, or starts again with a part that it lacked. */
  started(parts: ReadonlySet<WorkerPart>): Promise<void>
  heard(reply: Reply): void
}

interface Realm {
  worker: Worker
  port: MessagePort
  parts: Set<WorkerPart>
}

/** Gives each run a worker of its own, so that none sees what another left. The next is made ready in advance. */
export class Runner {
  readonly #published: Published
  readonly #parts: Parts
  readonly #wanted = new Set<WorkerPart>()
  #engineUrl?: string
  #spare?: Promise<Realm>
  #stop?: () => void

  constructor(published: Published, parts: Parts) {
    this.#published = published
    this.#parts = parts
  }

  stop(): void {
    this.#stop?.()
  }

  /** A failure to load is left for the run that needs the worker to report. */
  prepare(...parts: WorkerPart[]): void {
    for (const part of parts) this.#wanted.add(part)
    if (this.#spare) return void this.#spare.then((realm) => this.#equip(realm)).catch(() => {})
    const [own = []] = this.#published.programs
    const cells = this.#published.cells.filter(({ position }) => own.includes(position))
    this.#spare = this.#realm()
    this.#spare.then(
      ({ port }) => port.postMessage({ type: 'warm', cells } satisfies Request),
      () => {
        this.#spare = undefined
      },
    )
  }

  /** Ends the run before it. Rejects if a script cannot be loaded. */
  async run(job: Job, listener: Listener): Promise<Ending> {
    this.stop()
    const stopped = new Promise<Ending>((resolve) => {
      this.#stop = () => resolve({ type: 'stopped' })
    })
    for (const part of job.parts) this.#wanted.add(part)
    for (;;) {
      const ending = await this.#attempt(job, listener, stopped)
      if (ending.type !== 'lacks') return ending
      this.#wanted.add(ending.part)
    }
  }

  async #attempt(
    job: Job,
    listener: Listener,
    stopped: Promise<Ending>,
  ): Promise<Ending | (Reply & { type: 'lacks' })> {
    const taken = this.#spare ?? this.#realm()
    this.#spare = undefined
    let timer: ReturnType<typeof setTimeout> | undefined
    let isOver = false
    const ready = Promise.all([taken.then((realm) => this.#equip(realm)), listener.started(this.#wanted)])
    const ended = new Promise<Ending | (Reply & { type: 'lacks' })>((resolve, reject) => {
      const allow = (): void => {
        clearTimeout(timer)
        timer = setTimeout(resolve, Math.min(this.#published.timeout * 1000, 2 ** 31 - 1), { type: 'timeout' })
      }
      ready.then(([{ worker, port }]) => {
        if (isOver) return
        worker.onerror = reject
        port.onmessage = ({ data }: MessageEvent<Reply>) => {
          if (data.type === 'began') allow()
          if (data.type === 'done' || data.type === 'lacks') resolve(data)
          else if (!isOver) listener.heard(data)
        }
        port.postMessage({ type: 'run', cells: job.cells, watched: job.watched } satisfies Request)
      }, reject)
    })
    try {
      return await Promise.race([stopped, ended])
    } finally {
      isOver = true
      clearTimeout(timer)
      taken.then(
        ({ worker, port }) => {
          port.close()
          worker.terminate()
        },
        () => {},
      )
    }
  }

  async #realm(): Promise<Realm> {
    const engine = await this.#parts.shared('engine.js')
    // From `file://`, a worker can only be made of a Blob.
    this.#engineUrl ??= URL.createObjectURL(new Blob([`(${engine})()`], { type: 'text/javascript' }))
    const worker = new Worker(this.#engineUrl)
    const { port1: port, port2 } = new MessageChannel()
    worker.postMessage(null, [port2])
    port.postMessage({ type: 'lesson', surroundings: this.#published.surroundings } satisfies Request)
    return this.#equip({ worker, port, parts: new Set() })
  }

  async #equip(realm: Realm): Promise<Realm> {
    const lacking = [...this.#wanted].filter((name) => !realm.parts.has(name))
    await Promise.all(
      lacking.map(async (name) => {
        const source = String(await this.#parts.shared(`${name}.js`))
        if (realm.parts.has(name)) return
        realm.parts.add(name)
        realm.port.postMessage({ type: 'part', name, source } satisfies Request)
      }),
    )
    return realm
  }
}
