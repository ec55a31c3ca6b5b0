import type { Lesson } from '../../lesson/lesson.ts'
import { inParallel } from '../../pipeline/in-parallel.ts'
import type { Project } from '../../pipeline/project.ts'
import type { CellEvent } from '../../pipeline/running/run-program.ts'
import type { Finished } from '../../pipeline/scheduler/request.ts'
import type { Reruns } from '../reruns.ts'
import { type End, endName, endsOf } from './ends.ts'
import { type Findings, findingsAt } from './findings.ts'

export interface EndsTrial {
  lesson: Lesson
  /** In the order of `endsOf`, however the runs ended. */
  tried: (Findings & { end: End })[]
}

interface Listeners {
  onProgress(done: number, total: number): void
  onCell(event: CellEvent & { setting: string }): void
  onRunEnd(file: string, setting: string): void
}

/** Reruns each lesson with one input at a time at each of its ends. */
export async function tryEnds(
  project: Project,
  lessons: Finished[],
  reruns: Reruns,
  { onProgress, onCell, onRunEnd }: Listeners,
): Promise<EndsTrial[]> {
  const plans = lessons.map((finished) => ({
    finished,
    ends: endsOf(finished.results.recording),
    tried: [] as EndsTrial['tried'],
  }))
  const total = plans.reduce((sum, { ends }) => sum + ends.length, 0)
  let done = 0

  onProgress(done, total)
  await inParallel(plans, reruns.atOnce(), async ({ finished, ends, tried }) => {
    const find = await findingsAt(project, finished, reruns)
    await inParallel([...ends.entries()], reruns.atOnce(finished.results), async ([index, end]) => {
      const setting = endName(end)
      tried[index] = { end, ...(await find(end, (event) => onCell({ ...event, setting }))) }
      onRunEnd(finished.lesson.file, setting)
      onProgress(++done, total)
    })
  })
  return plans.map(({ finished, tried }) => ({ lesson: finished.lesson, tried }))
}
