import { distFolder } from '../../../package/dist.ts'
import type { FileFrame } from '../../program.ts'

const stacks = new WeakMap<object, FileFrame[]>()

/** Keeps stack frames out of `error.stack`, where printing it would put paths and line numbers into snapshots. */
export function captureStacks(): void {
  Error.stackTraceLimit = 100
  Error.prepareStackTrace = (thrown, calls) => {
    const frames = calls.flatMap((call) => {
      const file = call.getFileName()
      if (!file || file.startsWith('node:') || file.startsWith(distFolder)) return []
      return [{ file, line: call.getLineNumber() ?? 1, column: call.getColumnNumber() ?? 1 }]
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

/** Puts `frames` at the top of an error's stack trace. */
export function withFrames<Thrown extends object>(thrown: Thrown, frames: FileFrame[]): Thrown {
  stacks.set(thrown, [...frames, ...framesOf(thrown)])
  return thrown
}
