import type { SourceCell } from '../../executor/program.ts'
import type { Cell, Lesson } from '../../lesson/lesson.ts'

/** Cells that run together, from a fresh start. */
export interface Program {
  cells: Cell[]
  /** Set if it ends with an exercise's starter or solution, and then its check. */
  attempt?: 'starter' | 'solution'
  /** Set if it only proves withheld solutions. Like an attempt, it stores no cached cell. */
  isProof?: boolean
}

/** The lesson's own program, then two for each exercise with code: its starter must fail the check, and its solution pass. */
export function programsOf({ cells, settings }: Lesson): Program[] {
  const runs = (cell: Cell): boolean => cell.run !== undefined
  const attempts = cells.flatMap((cell, position): Program[] => {
    const { exercise } = cell
    if (!exercise || exercise.role === 'check') return []
    const check = cells.find((other) => other.exercise?.index === exercise.index && other.exercise.role === 'check')
    // A learner's attempt comes without the solutions that are withheld, and without its own.
    const isGiven = ({ solution }: Cell): boolean =>
      !solution || (settings.solutions !== false && solution.exercise !== exercise.index)
    return check
      ? [{ cells: [...cells.slice(0, position).filter(runs).filter(isGiven), cell, check], attempt: exercise.role }]
      : []
  })
  return [{ cells: cells.filter(runs) }, ...attempts]
}

/** A lesson's programs, then those that it has only with its withheld solutions. */
export function allProgramsOf(lesson: Lesson): Program[] {
  const own = programsOf(lesson)
  if (!lesson.withSolutions) return own
  const keys = new Set(own.map(keyOf))
  const proofs = programsOf(lesson.withSolutions).filter((program) => !keys.has(keyOf(program)))
  return [...own, ...proofs.map((program) => ({ ...program, isProof: true }))]
}

/** The same for programs that give the same results. */
export function keyOf({ cells, attempt }: Program): string {
  return JSON.stringify([attempt, cells.map(sourceOf)])
}

export function sourceOf({ code, options, exercise }: Cell): SourceCell {
  const isCheck = exercise?.role === 'check' || undefined
  return { code, mustThrow: options.error || undefined, isCheck, isCached: (options.cache && !exercise) || undefined }
}
