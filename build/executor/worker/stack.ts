import { withoutEdits } from '../compile/rewrite/marks.ts'
import { type Main, PROGRAM } from '../execution.ts'
import type { FileFrame, Position } from '../program.ts'
import type { Hooks, Instrumented } from './instrument.ts'
import { evaluate, withScriptNames } from './scripts.ts'
import { inV8Words } from './v8-messages.ts'

const stacks = new WeakMap<object, string>()
/** Where an error was awaited on its way out, innermost first. */
const awaits = new WeakMap<object, Position[]>()
const headline = (error: Error): string => Error.prototype.toString.call(error)
let isV8 = false
let program: Instrumented | undefined

/** As in the build, printing an error shows its message and no stack trace. */
export function captureStacks(): void {
  Error.stackTraceLimit = 100
  Error.prepareStackTrace = (thrown, calls) => {
    stacks.set(thrown, calls.join('\n'))
    return headline(thrown)
  }
  const { toString: sourceOf } = Function.prototype
  Function.prototype.toString = function (this: () => unknown) {
    return withoutEdits(sourceOf.call(this))
  }
  isV8 = new Error('probe').stack === 'Error: probe'
  if (isV8) return
  Object.defineProperty(Error.prototype, Symbol.for('nodejs.util.inspect.custom'), {
    value(this: Error) {
      return likeV8(this)
    },
    writable: true,
    configurable: true,
  })
}

/** Gives another engine's error the `message` and `stack` that it would have in the build. */
export function likeV8<Thrown>(thrown: Thrown): Thrown {
  if (isV8 || !(thrown instanceof Error) || stacks.has(thrown)) return thrown
  stacks.set(thrown, withScriptNames(String(thrown.stack)))
  const set = (key: 'name' | 'message' | 'stack', value: string): unknown =>
    thrown[key] === value || Reflect.defineProperty(thrown, key, { value, writable: true, configurable: true })
  const reworded = program && inV8Words(withoutEdits(headline(thrown)), program.siteAt(callsOf(thrown)[0]))
  if (reworded) {
    set('name', reworded.name)
    set('message', reworded.message)
  }
  set('stack', headline(thrown))
  // `%o` prints these, and from `file://` a script's URL is the whole program, hidden cells included.
  for (const key of ['fileName', 'lineNumber', 'columnNumber', 'sourceURL', 'line', 'column']) {
    if (!Object.keys(thrown).includes(key)) Reflect.deleteProperty(thrown, key)
  }
  return thrown
}

const hooks: Hooks = {
  caught: likeV8,
  awaiting(line, column, value) {
    const note = (thrown: unknown): unknown =>
      thrown instanceof Error && awaits.set(likeV8(thrown), [...(awaits.get(thrown) ?? []), { line, column }])
    // A subclass may start its work when `then` is called.
    if (value instanceof Promise) Promise.prototype.then.call(value, undefined, note)
    return value
  },
}

/** The function that it gives may be called for any number of runs. */
export function evaluateProgram(code: string, instrument: () => Instrumented): Main {
  if (isV8) return evaluate(code, PROGRAM)
  const instrumented = instrument()
  const run = evaluate<(given: Hooks) => Main>(instrumented.code, PROGRAM)(hooks)
  return (runtime) => {
    program = instrumented
    return run(runtime).catch((thrown) => Promise.reject(likeV8(thrown)))
  }
}

function callsOf(error: Error): Position[] {
  // V8 calls `prepareStackTrace` only when `stack` is first read.
  const { stack = '' } = error
  const calls = (stacks.get(error) ?? String(stack)).matchAll(new RegExp(`${PROGRAM}:(\\d+):(\\d+)`, 'g'))
  const positions = Array.from(calls, ([, line, column]) => ({ line: Number(line), column: Number(column) }))
  return program ? positions.map(program.original) : positions
}

/** The stack frames in cells. A reader cannot see into helper files, so those are left out. */
export function framesOf(thrown: unknown): FileFrame[] {
  if (!(thrown instanceof Error)) return []
  const positions = [...callsOf(likeV8(thrown)), ...(awaits.get(thrown) ?? [])]
  return positions.map((position) => ({ file: PROGRAM, ...position }))
}
