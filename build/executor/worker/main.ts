// The Web Worker in which a reader's runs happen, one after another, until one leaves state that could affect the next.
import { useEnglish } from '../english.ts'
import type { Request, Started } from './messages.ts'
import { nodeBasics, offerBuffer } from './node-globals.ts'
import { page, part, parts, storedCells } from './page.ts'
import { forgetSharedState, guardGlobals } from './reuse.ts'
import { currentExecution, fail, run } from './run.ts'
import { evaluate, mayRunScripts } from './scripts.ts'
import { captureStacks } from './stack.ts'
import { observeTimers } from './timers.ts'
import { onUncaught } from './uncaught.ts'
import { useUtc } from './utc.ts'
import { warmUp } from './warm-up.ts'

export { part }

function handle(request: Request): void {
  if (request.type === 'run') void run(request)
  else if (request.type === 'warm') warmUp(request.cells)
  else if (request.type === 'stored') storedCells.set(request.stored.cell, request.stored)
  else if (request.type === 'lesson') Object.assign(page, { files: request.lessonFiles, program: request.program })
  else {
    const load = evaluate<(getPart: typeof part) => unknown>(request.source, `showwork:${request.name}`)
    parts.set(request.name, load(part))
    forgetSharedState()
  }
}

/** The page listens to this port alone, which a lesson's own `postMessage` does not reach. */
function connect({ ports }: MessageEvent): void {
  const port = ports[0] as MessagePort
  page.send = port.postMessage.bind(port)
  port.onmessage = ({ data }) => handle(data)
  port.postMessage({ mayRunScripts: mayRunScripts() } satisfies Started)
}

/** Each run has its own, and the global must stay the same from one to the next. */
function useRunsConsole(): void {
  const native = console
  Object.defineProperty(globalThis, 'console', {
    get: () => currentExecution()?.console ?? native,
    set: (value) => Object.defineProperty(globalThis, 'console', { value, writable: true }),
  })
}

useUtc()
useEnglish()
useRunsConsole()
offerBuffer()
captureStacks()
Object.assign(
  globalThis,
  nodeBasics((text) => currentExecution()?.print(text)),
)
Math.random = function random(): number {
  return currentExecution()?.random() ?? 0.5
}
onUncaught(fail)
observeTimers()
addEventListener('message', connect, { once: true })
guardGlobals()
