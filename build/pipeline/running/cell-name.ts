import type { CellEvent } from './run-program.ts'

/** What a progress message calls a cell: "cell 2 of 3 (fit)". */
export function cellName({ lesson, cell, attempt }: CellEvent): string {
  if (cell.exercise) return `the ${cell.exercise.role} of exercise ${cell.exercise.index + 1}`
  const count = lesson.cells.filter(({ run }) => run !== undefined).length
  const label = cell.options.label ? ` (${cell.options.label})` : ''
  return `cell ${Number(cell.run) + 1} of ${count}${label}${attempt ? ' again, for an exercise' : ''}`
}
