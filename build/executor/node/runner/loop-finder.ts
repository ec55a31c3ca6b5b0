import { createHook } from 'node:async_hooks'
import type { Debugger, Session } from 'node:inspector'
import { setImmediate } from 'node:timers'
import { type Loop, loopsAround } from '../../compile/analysis/loops.ts'
import type { FileFrame, Position } from '../../program.ts'
import { packageOf } from './bundle-scripts.ts'
import { connectInspector, postNow } from './inspector.ts'
import { framesOf, isInCellItself } from './stack.ts'

/** A loop that was running, and the index of its stack frame. */
type Suspect = Loop & { depth: number }

const mostBreakpointsInALoop = 40

/**
 * Finds the loop that a cell is stuck in, by letting it run on under the debugger. Of the loops on the stack, it is the
 * outermost that is seen to get control: those inside it end, and those around it never get their turn.
 */
export class LoopFinder {
  readonly #debugger: Session
  /** By file. A reused runner has many scripts of one name, of which the last is the lesson's. */
  readonly #scripts = new Map<string, string>()
  /** The index in `#suspects` of each breakpoint's loop. */
  readonly #breakpoints = new Map<string, number>()
  #stack: FileFrame[] = []
  /** The innermost first. */
  #suspects: Suspect[] = []
  #culprit = 0
  #isBlocking = true

  /** `stack` is empty if no code of the lesson is running just now. */
  constructor(stack: FileFrame[]) {
    this.#debugger = connectInspector()
    this.#debugger.on('Debugger.scriptParsed', ({ params }) => this.#scripts.set(params.url, params.scriptId))
    this.#debugger.on('Debugger.paused', ({ params }) => this.#paused(params.hitBreakpoints ?? []))
    this.#post('enable')
    this.#watch(stack)
    // An interrupt just as the cells resume finds them at the start of their function, outside any loop.
    if (this.#suspects.length === 0 || !stack.some(isInCellItself)) this.#watchNextAwait()
  }

  /** The stack from the loop outwards, or all of it if it has no loop. It is empty for a cell that only waits. */
  frames(): FileFrame[] {
    // A timer's callback is to blame only if it never returns.
    if (!this.#isBlocking && !this.#stack.some(isInCellItself)) return []
    const loop = this.#suspects[this.#culprit]
    if (!loop) return this.#stack
    const [own, ...callers] = this.#stack.slice(loop.depth) as [FileFrame]
    return [{ file: own.file, ...loop.start }, ...callers]
  }

  /** The cell is between two turns of an asynchronous loop, or else it only waits. */
  #watchNextAwait(): void {
    setImmediate(() => {
      this.#isBlocking = false
    })
    const init = (): void => {
      const stack = framesOf(new Error())
      if (!stack.some(isInCellItself)) return
      hook.disable()
      if (!this.#stack.some(isInCellItself) || this.#loopsOn(stack).length > 0) this.#watch(stack)
    }
    const hook = createHook({ init }).enable()
  }

  #paused(breakpoints: string[]): void {
    for (const breakpointId of breakpoints) {
      this.#culprit = Math.max(this.#culprit, this.#breakpoints.get(breakpointId) ?? 0)
      this.#post('removeBreakpoint', { breakpointId })
    }
  }

  #watch(stack: FileFrame[]): void {
    this.#stack = stack
    this.#culprit = 0
    this.#breakpoints.clear()
    this.#suspects = this.#loopsOn(stack)
    this.#suspects.forEach((loop, index) => {
      if (index === 0) return
      for (const location of this.#ownLocations(loop, this.#suspects[index - 1] as Suspect)) {
        const set = this.#post<Debugger.SetBreakpointReturnType>('setBreakpoint', { location })
        if (set) this.#breakpoints.set(set.breakpointId, index)
      }
    })
  }

  #loopsOn(stack: FileFrame[]): Suspect[] {
    const finders = new Map<string, (position: Position) => Loop[]>()
    return stack.flatMap((frame, depth) => {
      const { file, line = 1, column = 1 } = frame
      const scriptId = this.#scripts.get(file)
      if (!scriptId || packageOf(frame)) return []
      const source = (): string =>
        this.#post<Debugger.GetScriptSourceReturnType>('getScriptSource', { scriptId })?.scriptSource ?? ''
      const find = finders.get(file) ?? loopsAround(source())
      finders.set(file, find)
      return find({ line, column }).map((loop) => ({ ...loop, depth }))
    })
  }

  /** Where a breakpoint can be set in `loop`, outside the part that `inner` repeats. */
  #ownLocations(loop: Suspect, inner: Suspect): Debugger.Location[] {
    const scriptId = this.#scripts.get(this.#stack[loop.depth]?.file ?? '')
    const at = ({ line, column }: Position): object => ({ scriptId, lineNumber: line - 1, columnNumber: column - 1 })
    const between = (start: Position, end: Position): Debugger.Location[] => {
      const range = { start: at(start), end: at(end), restrictToFunction: true }
      const found = this.#post<Debugger.GetPossibleBreakpointsReturnType>('getPossibleBreakpoints', range)
      return found?.locations.slice(0, mostBreakpointsInALoop) ?? []
    }
    if (inner.depth !== loop.depth) return between(loop.start, loop.end)
    return [...between(loop.start, inner.start), ...between(...inner.setUp), ...between(inner.end, loop.end)]
  }

  #post<Result>(method: string, params: object = {}): Result | undefined {
    return postNow<Result>(this.#debugger, `Debugger.${method}`, params).result
  }
}
