import type { Settings } from '../../executor/inputs.ts'
import type { Lesson } from '../../lesson/lesson.ts'
import { inParallel } from '../../pipeline/in-parallel.ts'
import type { Project } from '../../pipeline/project.ts'
import type { CellEvent } from '../../pipeline/running/run-program.ts'
import type { Finished } from '../../pipeline/scheduler/request.ts'
import type { Reruns } from '../reruns.ts'
import { type End, endName, endsOf, type FoundInput, inputsOf } from './ends.ts'
import { type Findings, findingsAt } from './findings.ts'
import { takeUnseen } from './unseen.ts'

export interface EndsTrial {
  lesson: Lesson
  /** In the lesson's order, however the runs ended. */
  tried: (Findings & { end: End })[]
}

interface Listeners {
  onProgress(done: number, total: number): void
  onCell(event: CellEvent & { setting: string }): void
  onRunEnd(file: string, setting: string): void
}

/** How many inputs one run may set. There is a limit since each could bring out another, without end. */
const mostSettings = 3

/** Reruns each lesson with one input at a time at each of its ends. */
export async function tryEnds(
  project: Project,
  lessons: Finished[],
  reruns: Reruns,
  { onProgress, onCell, onRunEnd }: Listeners,
): Promise<EndsTrial[]> {
  const trials = new Map(lessons.map((finished) => [finished, [] as EndsTrial['tried']]))
  let [done, total] = [0, 0]

  await inParallel([...trials], reruns.atOnce(), async ([finished, tried]) => {
    const { lesson, results } = finished
    const find = await findingsAt(project, finished, reruns)
    const known = new Set<string>()
    const newEnds = (inputs: FoundInput[], others?: Settings): End[] =>
      takeUnseen(inputs, ({ key }) => key, known).flatMap((input) => endsOf(input, others))

    // A setting may bring out an input that the defaults do not have. Such inputs are tried in the next round.
    let ends = newEnds(inputsOf(results.recording))
    while (ends.length > 0) {
      const start = tried.length
      total += ends.length
      onProgress(done, total)
      await inParallel([...ends.entries()], reruns.atOnce(results), async ([index, end]) => {
        const setting = endName(end)
        tried[start + index] = { end, ...(await find(end, (event) => onCell({ ...event, setting }))) }
        onRunEnd(lesson.file, setting)
        onProgress(++done, total)
      })
      const reached = tried.slice(start).filter(({ end }) => Object.keys(end.settings).length < mostSettings)
      ends = reached.flatMap(({ end, inputs }) => newEnds(inputs, end.settings))
    }
  })
  return [...trials].map(([{ lesson }, tried]) => ({ lesson, tried }))
}
