import type { Frame, Run, RunDiagnostic } from '../../executor/program.ts'
import { asWritten } from '../../lesson/homework/solutions.ts'
import type { Lesson } from '../../lesson/lesson.ts'
import { placeInCell, placeOfCall } from '../../lesson/places.ts'
import { type Diagnostic, error, type Place } from '../../shared/diagnostic.ts'
import type { Program } from './programs.ts'

const mostCallsShown = 6

/** What a program's run means for the author, at places in the Markdown. */
export function diagnose(read: Lesson, program: Program, run: Run): Diagnostic[] {
  const lesson = asWritten(read)
  const place = (diagnostic: RunDiagnostic): Diagnostic =>
    withSkipped(placed(lesson, program, diagnostic), lesson, program, diagnostic)
  if (!program.attempt) return run.diagnostics.map(place)

  const inputs = inputsInExercise(lesson, program, run)
  if (inputs.length > 0) return inputs
  const errors = run.diagnostics.filter(({ severity }) => severity === 'error')
  const [attempt, check] = program.cells.slice(-2)
  if (program.attempt === 'starter') {
    if (errors.length > 0) return []
    const remedy = 'Leave something in the starter for the learner to do, or make the check ask for more.'
    return [error('exercise', attempt?.fence, "This exercise's starter already passes its check.", remedy)]
  }
  if (errors.length > 0) return errors.map((each) => withSolution(place(each), attempt?.fence))
  if (run.recording.cells.at(-1)?.claims.length) return []
  const remedy = "Say what must hold: `claim('Two becomes four', double(2) === 4)`."
  return [error('exercise', check?.fence, "This exercise's check makes no claim.", remedy)]
}

export function withSolution(diagnostic: Diagnostic, solution: Place | undefined): Diagnostic {
  const note = { message: "This happened with the exercise's solution.", place: solution }
  return { ...diagnostic, notes: [...(diagnostic.notes ?? []), note] }
}

/** The cause of an error may be that the run had no solutions. */
function withSkipped(
  diagnostic: Diagnostic,
  lesson: Lesson,
  { cells }: Program,
  { frames }: RunDiagnostic,
): Diagnostic {
  const failed = cells[frames.findLast((frame) => 'cell' in frame)?.cell ?? -1]
  if (diagnostic.severity !== 'error' || !failed || lesson.settings.solutions !== false) return diagnostic
  const ran = new Set(cells.map(({ fence }) => fence.line))
  const above = lesson.cells.filter(({ run, fence }) => run !== undefined && fence.line < failed.fence.line)
  const skipped = above.findLast(({ fence }) => !ran.has(fence.line))
  const note = { message: 'This ran without the cells of the withheld solutions.', place: skipped?.fence }
  return skipped ? { ...diagnostic, notes: [...(diagnostic.notes ?? []), note] } : diagnostic
}

/** An exercise's cells are not in the lesson's own run, so such an input would get no control. */
function inputsInExercise(lesson: Lesson, { cells }: Program, { recording }: Run): Diagnostic[] {
  const remedy = 'Make it in a cell above the exercise, and use its variable here.'
  return cells.flatMap((cell, at) => {
    const inputs = cell.exercise ? (recording.cells[at]?.values ?? []).filter(({ control }) => control) : []
    return inputs.map(({ key }) => {
      const place = placeOfCall(lesson, cell, 'input', key)
      return error('exercise', place, `The input \`${key}\` is made in an exercise.`, remedy)
    })
  })
}

function placed(lesson: Lesson, { cells }: Program, diagnostic: RunDiagnostic): Diagnostic {
  const { severity, code, message, remedy, frames, operands = [] } = diagnostic
  function placeOf(frame: Frame): Place {
    if ('file' in frame) return frame
    const cell = cells[frame.cell]
    if (!cell) return { file: lesson.file }
    return frame.line ? placeInCell(lesson, cell, frame.line, frame.column ?? 1) : cell.fence
  }
  // A recursive call would be listed once for each level.
  const isNew = (at: Place, index: number, all: Place[]): boolean =>
    all.findIndex(({ file, line }) => file === at.file && line === at.line) === index
  const [place, ...callers] = frames.map(placeOf).filter(isNew)
  const shown =
    callers.length > mostCallsShown ? [...callers.slice(0, mostCallsShown - 1), ...callers.slice(-1)] : callers
  const callerNote = code === 'cached-cell' ? 'the cached cell' : 'reached from here'
  const notes = [
    ...operands.map((operand) => ({ message: operand })),
    ...shown.map((caller) => ({ message: callerNote, place: caller })),
  ]
  return { severity, code, place, message, remedy, notes }
}
