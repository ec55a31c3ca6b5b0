import { PROGRAM } from '../../executor/execution.ts'
import type { FileFrame } from '../../executor/program.ts'

const stacks = new WeakMap<object, string>()

/** As in the build, printing an error shows no calls. Only V8 has this hook; other engines keep their own stacks. */
export function captureStacks(): void {
  Error.stackTraceLimit = 100
  Error.prepareStackTrace = (thrown, calls) => {
    stacks.set(thrown, calls.join('\n'))
    return Error.prototype.toString.call(thrown)
  }
}

/** The calls in cells. A reader cannot see into helper files, so those are left out. */
export function framesOf(thrown: unknown): FileFrame[] {
  if (!(thrown instanceof Error)) return []
  const { stack = '' } = thrown
  const calls = (stacks.get(thrown) ?? String(stack)).matchAll(new RegExp(`${PROGRAM}:(\\d+):(\\d+)`, 'g'))
  return Array.from(calls, ([, line, column]) => ({ file: PROGRAM, line: Number(line), column: Number(column) }))
}
