import type { Lesson } from '../../lesson/lesson.ts'
import { inParallel } from '../../pipeline/in-parallel.ts'
import type { Finished } from '../../pipeline/scheduler/request.ts'
import type { Reruns } from '../reruns.ts'
import { Tally } from './tally.ts'

export interface Trial {
  lesson: Lesson
  tally: Tally
}

/** Reruns, with seeds 1 to `count`, each lesson that draws random numbers. */
export async function trySeeds(
  finished: Finished[],
  reruns: Reruns,
  count: number,
  onProgress?: (done: number, total: number) => void,
): Promise<Trial[]> {
  const candidates = finished.filter(({ results }) => results.recording.cells.length > 0)
  const trials = new Map<Finished, Trial>()
  let done = 0

  async function tryLesson(candidate: Finished): Promise<void> {
    const { lesson, results } = candidate
    const first = await reruns.of(lesson, 1)
    if (first.seedless) return
    const tally = new Tally(results.recording)
    tally.add(first)
    trials.set(candidate, { lesson, tally })
    const seeds = Array.from({ length: count - 1 }, (_, index) => index + 2)
    await inParallel(seeds, reruns.atOnce(results), async (seed) => tally.add(await reruns.of(lesson, seed)))
  }

  onProgress?.(done, candidates.length)
  await inParallel(candidates, reruns.atOnce(), async (candidate) => {
    await tryLesson(candidate)
    onProgress?.(++done, candidates.length)
  })
  return candidates.flatMap((candidate) => trials.get(candidate) ?? [])
}
