import type { SourceCell } from '../../../executor/program.ts'
import type { Choices, RunRequest, StoredCell } from '../../../executor/worker/messages.ts'
import type { Parts } from '../../page/parts.ts'
import type { Published, PublishedCell } from '../../program.ts'
import type { Outcome } from '../state/outcome.ts'
import { attempt } from './attempt.ts'
import { CachedCells } from './cached-cells.ts'
import { type Listener, ResultStream } from './result-stream.ts'
import { type Stuck, Whereabouts } from './whereabouts.ts'
import { Workers } from './workers.ts'

/** What to run. */
export interface Work {
  /** The cells, by their positions in the lesson. All else counts them within the run. */
  positions: number[]
  /** The reader's code, for the cells that they have edited. */
  edits: (string | undefined)[]
  choices: Choices
}

export interface Job extends Work, Listener {
  /** The cells whose variables are wanted. */
  watched: number[]
  /** False if no output is wanted before its cell has ended. */
  isStreamed?: boolean
  /** The reader's Stop. It costs the worker. */
  signal: AbortSignal
  /** The run starts, or starts again with a part that it lacked. It waits for this. */
  starting(): Promise<void>
  /** A cell is taking a while, or with nothing, has ended. */
  slow?(stuck: Stuck | undefined): void
}

type Plan = Pick<RunRequest, 'cells' | 'isPublished' | 'skipped'> & { stored: Promise<StoredCell[]> }

/** Runs a page's cells in workers, one job at a time. */
export class Runner {
  readonly #published: Published
  readonly #workers: Workers
  readonly #cachedCells: CachedCells

  constructor(published: Published, parts: Parts) {
    this.#published = published
    this.#workers = new Workers(published, parts)
    this.#cachedCells = new CachedCells(published, parts)
  }

  /** Whether figures are to be expected. */
  get draws(): boolean {
    return this.#workers.wanted.has('drawing')
  }

  /** Loads all that this work would need. A failure is left for its run to report. */
  prepare(work: Work): void {
    this.#plan(work).stored.catch(() => {})
    this.#workers.prepare()
  }

  prepareToEdit(): void {
    this.#workers.wanted.add('compiler').add('sucrase').add('inspector')
    this.#workers.prepare()
  }

  /** Runs a job until it ends, the reader stops it or a cell times out. Rejects if a script cannot be loaded. */
  async run(job: Job): Promise<Outcome> {
    const { stored, ...source } = this.#plan(job)
    const { choices, watched, signal, isStreamed = true } = job
    const stream = new ResultStream(job)
    const whereabouts = new Whereabouts(job.slow)
    const ending = await attempt(this.#workers, {
      request: { type: 'run', ...source, choices, watched, isStreamed },
      ready: Promise.all([stored, job.starting()]).then(([cells]) => cells),
      timeout: this.#published.timeout,
      signal,
      stream,
      whereabouts,
      kept: (cell) => this.#cachedCells.keep(source.cells, cell),
    })
    stream.flush()
    if (ending.type === 'done' && ending.unfinished) stream.end(ending.unfinished.cell, ending.unfinished.result)
    if (ending.type === 'lacks') {
      this.#workers.wanted.add(ending.part)
      return this.run(job)
    }
    return { ending, results: stream.results, lastCell: stream.cell, stuck: whereabouts.stuck }
  }

  /** It also tells the workers which parts are wanted. */
  #plan({ positions, edits, choices }: Work): Plan {
    const { cells: all, programs, program } = this.#published
    const published = positions.map((position) => all.find((cell) => cell.position === position) as PublishedCell)
    const cells = published.map(
      ({ code, mustThrow, isCheck, isCached }, at): SourceCell => ({
        code: edits[at] ?? code,
        mustThrow,
        isCheck,
        isCached,
      }),
    )
    const firstEdited = edits.findIndex((edit) => edit !== undefined)
    const isEdited = firstEdited >= 0
    const skips = this.#cachedCells.skipsFor(cells, isEdited ? firstEdited : Infinity, choices)
    const cachedCount = cells.filter(({ isCached }) => isCached).length
    const skipsAsBuilt = skips.filter(({ kept }) => !kept).length === cachedCount
    const isPublished = !!program && !isEdited && skipsAsBuilt && String(positions) === String(programs[0])

    const { wanted } = this.#workers
    for (const part of published.flatMap((cell) => cell.parts)) wanted.add(part)
    if (cachedCount > 0) wanted.add('cached')
    if (!isPublished) wanted.add('compiler')
    if (isEdited) wanted.add('sucrase').add('inspector')
    return { cells, isPublished, skipped: skips.map(({ cell }) => cell), stored: this.#cachedCells.storedFor(skips) }
  }
}
