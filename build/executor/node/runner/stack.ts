import { distFolder } from '../../../package/dist.ts'
import { PROGRAM } from '../../execution.ts'
import type { FileFrame } from '../../program.ts'

const stacks = new WeakMap<object, FileFrame[]>()
const topLevelFrames = new WeakSet<FileFrame>()

/** Keeps stack frames out of `error.stack`, where printing it would put paths and line numbers into snapshots. */
export function captureStacks(): void {
  Error.stackTraceLimit = 100
  Error.prepareStackTrace = (thrown, calls) => {
    const frames = calls.flatMap((call) => {
      const file = call.getFileName()
      if (!file || file.startsWith('node:') || file.startsWith(distFolder)) return []
      const frame = { file, line: call.getLineNumber() ?? 1, column: call.getColumnNumber() ?? 1 }
      if (file === PROGRAM && call.getEnclosingLineNumber() === 1) topLevelFrames.add(frame)
      return [frame]
    })
    stacks.set(thrown, frames)
    return Error.prototype.toString.call(thrown)
  }
}

export function framesOf(thrown: unknown): FileFrame[] {
  if (typeof thrown !== 'object' || thrown === null) return []
  // V8 calls `prepareStackTrace` only when `stack` is first read.
  Reflect.get(thrown, 'stack')
  return stacks.get(thrown) ?? []
}

/** Whether a frame is in a cell's own statements, and not in a function that it declares. */
export const isInCellItself = (frame: FileFrame): boolean => topLevelFrames.has(frame)

/** Puts `frames` at the top of an error's stack trace. */
export function withFrames<Thrown extends object>(thrown: Thrown, frames: FileFrame[]): Thrown {
  stacks.set(thrown, [...frames, ...framesOf(thrown)])
  return thrown
}
