import type { CellResult, Recording } from '../executor/recording.ts'
import { asWritten } from '../lesson/homework/solutions.ts'
import type { Lesson } from '../lesson/lesson.ts'
import type { CellEvent } from '../pipeline/running/run-program.ts'
import { pairUp } from './pair-up.ts'

interface KnownCell {
  code: string
  result?: CellResult
}

const likenesses = [({ code }: KnownCell) => code, ({ code }: KnownCell) => code.slice(0, 24), () => '']

const codesOf = ({ cells }: Lesson): string[] => cells.flatMap(({ run, code }) => (run === undefined ? [] : code))

/** The latest result of each of a lesson's cells, from whichever run gave it. */
export class LatestResults {
  /** Counts the changes. */
  version = 0
  #cells: KnownCell[] | undefined
  /** The run that is under way, or that has failed: its lesson, and the cells that have ended in it. */
  #run: { lesson: Lesson; ended: Set<number> } | undefined

  get isEmpty(): boolean {
    return this.#cells === undefined
  }

  /** Starts from a whole recording. Its cells are taken to be those of `lesson` if they are as many. */
  reset(lesson: Lesson, { cells }: Recording, isCurrent = false): void {
    const codes = codesOf(lesson)
    this.#cells = cells.length === codes.length ? codes.map((code, at) => ({ code, result: cells[at] })) : []
    this.#run = isCurrent ? { lesson, ended: new Set(codes.keys()) } : undefined
    this.version++
  }

  /** To be called when a new run is due. */
  outdate(): void {
    this.#run = undefined
    this.version++
  }

  note({ lesson: read, cell: ran, result }: CellEvent): void {
    // The preview shows withheld solutions, and a run may be of the lesson with them or without.
    const lesson = asWritten(read)
    const cell = (lesson !== read && lesson.cells.find(({ fence }) => fence.line === ran.fence.line)) || ran
    if (this.#run?.lesson !== lesson) {
      this.#cells = this.#alignedWith(lesson)
      this.#run = { lesson, ended: new Set() }
      this.version++
    }
    const known = cell.run === undefined ? undefined : this.#cells?.[cell.run]
    if (!result || !known) return
    known.result = result
    this.#run.ended.add(cell.run as number)
    this.version++
  }

  /** A recording for a reading of the lesson, and the positions in it of the results that its own cells have given. */
  recordingFor(lesson: Lesson): { recording: Recording; renewed: Set<number> } {
    const isSameRun = this.#run && JSON.stringify(codesOf(this.#run.lesson)) === JSON.stringify(codesOf(lesson))
    const renewed = new Set(isSameRun ? this.#run?.ended : [])
    const results = this.#alignedWith(lesson).map(({ result }) => result ?? { outputs: [], values: [], claims: [] })
    const fresh = results.filter((_, at) => renewed.has(at))
    const [keys, figures] = [new Set(fresh.flatMap(keysIn)), new Set(fresh.flatMap(figuresIn))]
    // A key or a figure may have moved to a cell above.
    const withoutRenewed = (result: CellResult): CellResult => ({
      ...result,
      values: result.values.filter(({ key }) => !keys.has(key)),
      outputs: result.outputs.filter((output) => output.kind !== 'figure' || !figures.has(output.name)),
    })
    const cells = results.map((result, at) => (renewed.has(at) ? result : withoutRenewed(result)))
    return { recording: { cells }, renewed }
  }

  #alignedWith(lesson: Lesson): KnownCell[] {
    const cells = codesOf(lesson).map((code): KnownCell => ({ code }))
    const earlier = pairUp(this.#cells ?? [], cells, likenesses)
    return cells.map((cell) => ({ ...cell, result: earlier.get(cell)?.result }))
  }
}

export const keysIn = ({ values }: CellResult): string[] => values.map(({ key }) => key)

export const figuresIn = ({ outputs }: CellResult): string[] =>
  outputs.flatMap((output) => (output.kind === 'figure' ? output.name : []))
