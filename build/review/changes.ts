import type { Lesson } from '../lesson/lesson.ts'
import type { LessonChange } from '../snapshot/change.ts'
import { compareSnapshots } from '../snapshot/compare.ts'
import { groupByLesson, readSnapshot } from '../snapshot/read.ts'
import type { SnapshotFile } from '../snapshot/snapshot.ts'
import { changedSentences } from './sentences.ts'

/** How two sets of snapshot files differ. `lessonOf` is asked only for lessons whose sentences may have changed. */
export async function changesBetween(
  before: SnapshotFile[],
  after: SnapshotFile[],
  lessonOf: (id: string) => Promise<Lesson | undefined> | Lesson | undefined,
): Promise<LessonChange[]> {
  const [old, now] = [groupByLesson(before), groupByLesson(after)]
  const changes = compareSnapshots(before, after)
  for (const change of changes) {
    const [was, is] = [old.get(change.from ?? change.id), now.get(change.id)]
    const lesson = was && is && change.values.length > 0 && (await lessonOf(change.id))
    if (lesson) change.sentences = await changedSentences(lesson, readSnapshot(was), readSnapshot(is))
  }
  return changes
}
