import type { AccessLog } from '../../executor/node/access-log.ts'
import type { Untracked } from '../../executor/node/protocol.ts'
import type { Lesson } from '../../lesson/lesson.ts'
import { placeInCell } from '../../lesson/places.ts'
import type { Program } from './programs.ts'

/** Why a lesson cannot be cached, in a form that stays true when its prose moves. */
export interface WhyUncached extends Untracked {
  /** The index of the program whose cells the frames count. */
  program: number
  writes: boolean
}

/** `logs` has one for each of the lesson's programs. */
export function whyUncached(logs: AccessLog[]): WhyUncached | undefined {
  const program = logs.findIndex(({ whyUntracked }) => whyUntracked)
  const log = logs[program]
  return log?.whyUntracked && { ...log.whyUntracked, program, writes: Boolean(log.writes) }
}

/** The reason with its place and, where `cache: true` would serve, that remedy. */
export function withPlace(why: WhyUncached, lesson: Lesson, programs: Program[]): Untracked {
  const { kind, frames = [] } = why
  const [innermost] = frames
  // The outermost frame is in the cell that was running, which is the one to cache.
  const outermost = frames.findLast((frame) => 'cell' in frame)
  const places = [innermost, outermost].flatMap((frame) => {
    if (!frame) return []
    if ('file' in frame) return `${frame.file}:${frame.line}`
    const cell = programs[why.program]?.cells[frame.cell]
    if (!cell) return []
    const { file, line } = frame.line ? placeInCell(lesson, cell, frame.line, 1) : cell.fence
    return `${file}:${line}`
  })
  const where = places.length > 0 ? ` at ${[...new Set(places)].join(', reached from ')}` : ''
  const cell = outermost && programs[why.program]?.cells[outermost.cell]
  const canBeCached = kind === 'impure' && !why.writes && cell && !cell.exercise && !cell.options.error
  const remedy = canBeCached ? "; to keep that cell's results, start it with `//| cache: true`" : ''
  return { kind, text: why.text + where + remedy }
}
