// Tells `theme/client/result-marks.ts` where a result's numbers are, on a page whose languages write them differently.
import type { RecordedValue, TableOutput } from '../executor/recording.ts'
import type { Figure } from '../figure/figure.ts'
import { isNumber } from '../join/fill.ts'
import type { Settings } from '../lesson/lesson.ts'
import { marksOf } from '../shared/number-marks.ts'

export function hasSeveralMarks({ lang, languages }: Settings): boolean {
  return languages.some((other) => marksOf(other) !== marksOf(lang))
}

/** For `data-numbers`. A numeric column's cells are known by their class. */
export function numberPlaces(result: TableOutput | Figure | RecordedValue[], settings: Settings): string | undefined {
  if (!hasSeveralMarks(settings)) return undefined
  if (Array.isArray(result)) return result.flatMap((value, at) => (isNumber(value) ? at : [])).join(' ')
  if ('svg' in result) return result.numbers?.join(' ')
  const { columns } = result
  return columns.flatMap(({ numbers = [] }, column) => numbers.map((row) => row * columns.length + column)).join(' ')
}
