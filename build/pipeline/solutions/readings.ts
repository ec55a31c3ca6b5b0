// A lesson that withholds solutions has two readings, and each must be sound: the published one and the written one.
import type { Diagnostic } from '../../shared/diagnostic.ts'
import type { BuiltLesson } from '../cache/state.ts'
import { withoutRepeats } from '../scheduler/lesson-inputs.ts'

/** What only the published reading has is due to the withholding. */
export function ofBothReadings(published: Diagnostic[], written: Diagnostic[]): Diagnostic[] {
  const remedy = 'What this needs is in a solution, which is withheld. Move it out, or move this into the solution.'
  return withoutRepeats([...published.map((each) => ({ ...each, remedy })), ...written])
}

/** Runs a check between lessons on both readings, if any lesson has two. */
export function checkEachReading(
  lessons: BuiltLesson[],
  check: (lessons: BuiltLesson[]) => Diagnostic[],
): Diagnostic[] {
  if (!lessons.some(({ readings }) => readings)) return check(lessons)
  const as = (reading: 'published' | 'written'): BuiltLesson[] =>
    lessons.map((lesson) => {
      const { page, readings } = lesson
      return page && readings ? { ...lesson, page: { ...page, summary: readings[reading] } } : lesson
    })
  return ofBothReadings(check(as('published')), check(as('written')))
}
