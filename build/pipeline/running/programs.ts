import type { SourceCell } from '../../executor/program.ts'
import type { Cell, Lesson } from '../../lesson/lesson.ts'

/** Cells that run together, from a fresh start. */
export interface Program {
  cells: Cell[]
  /** Set if it ends with an exercise's starter or solution, and then its check. */
  attempt?: 'starter' | 'solution'
}

/** The lesson's own program, then two for each exercise: its starter must fail the check, and its solution pass. */
export function programsOf({ cells }: Lesson): Program[] {
  const runs = (cell: Cell): boolean => cell.run !== undefined
  const attempts = cells.flatMap((cell, position): Program[] => {
    const { exercise } = cell
    if (!exercise || exercise.role === 'check') return []
    const check = cells.find((other) => other.exercise?.index === exercise.index && other.exercise.role === 'check')
    return check ? [{ cells: [...cells.slice(0, position).filter(runs), cell, check], attempt: exercise.role }] : []
  })
  return [{ cells: cells.filter(runs) }, ...attempts]
}

export function sourceOf({ code, options, exercise }: Cell): SourceCell {
  const isCheck = exercise?.role === 'check' || undefined
  return { code, mustThrow: options.error || undefined, isCheck, isCached: (options.cache && !exercise) || undefined }
}
