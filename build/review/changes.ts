import type { Lesson } from '../lesson/lesson.ts'
import { changedSentences } from '../review/sentences.ts'
import type { LessonChange } from '../snapshot/change.ts'
import { compareSnapshots } from '../snapshot/compare.ts'
import { groupByLesson, readSnapshot } from '../snapshot/read.ts'
import type { SnapshotFile } from '../snapshot/snapshot.ts'

/** How two sets of one lesson's snapshot files differ, with the sentences that change if the lesson is given. */
export function changeBetween(
  before: SnapshotFile[],
  after: SnapshotFile[],
  lesson?: Lesson,
): LessonChange | undefined {
  const [change] = compareSnapshots(before, after)
  const [[was], [is]] = [groupByLesson(before).values(), groupByLesson(after).values()]
  if (!change || change.problem || !lesson || !was || !is) return change
  return { ...change, sentences: changedSentences(lesson, readSnapshot(was), readSnapshot(is)) }
}
