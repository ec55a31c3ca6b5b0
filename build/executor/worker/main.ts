// The Web Worker in which a reader's run happens: the browser's `Host` for `Execution`.
import { compile } from '../compile/compile.ts'
import { useEnglish } from '../english.ts'
import { Execution } from '../execution.ts'
import type { Drawing } from '../kit/kit.ts'
import { streamOf } from '../kit/rng.ts'
import type { Run, SourceCell } from '../program.ts'
import { type Evaluator, runCells } from '../run-cells.ts'
import { format } from './format.ts'
import { lower } from './lowering.ts'
import type { Reply, Request, Started } from './messages.ts'
import { nodeBasics, offerBuffer } from './node-globals.ts'
import { halt, page, part, parts } from './page.ts'
import { publishedModules, readBytes } from './project-files.ts'
import { evaluate, mayRunScripts } from './scripts.ts'
import { captureStacks, evaluateProgram, framesOf, likeV8 } from './stack.ts'
import { dropWaitingOutput, streamOutput } from './stream.ts'
import { onUncaught } from './uncaught.ts'
import { useUtc } from './utc.ts'
import { showVariables } from './variables.ts'

// Taken before a lesson can replace it.
const later = setTimeout.bind(undefined)
let execution: Execution | undefined

async function run({ cells, watched, stored, choices }: Request & { type: 'run' }): Promise<void> {
  const { send } = page
  let ended = 0
  const done = ({ recording, diagnostics }: Run): Reply => {
    const result = recording.cells[ended]
    return { type: 'done', diagnostics, unfinished: result && { cell: ended, result } }
  }
  const cached = stored && (part('cached') as typeof import('./cached.ts')).skipper(stored, () => current, streamOf)
  const current: Execution = new Execution({
    cached,
    variation: choices.seed,
    settings: choices.settings,
    format,
    drawing: () => part('drawing') as Drawing,
    modules: publishedModules(() => current.kit),
    readBytes,
    framesOf,
    abort: (error) => halt(done(current.endedBy(error))),
    output: streamOutput,
    cellBegan: (cell) => send({ type: 'began', cell }),
    cellEnded(cell, variables = {}) {
      dropWaitingOutput()
      const result = current.recording.cells[cell]
      ended = cell + 1
      if (result)
        send({ type: 'ended', cell, result, variables: watched.includes(cell) ? showVariables(variables) : undefined })
    },
  })
  execution = current
  Object.assign(globalThis, { console: current.console, ...nodeBasics((text) => current.print(text)) })
  onUncaught((thrown) => send(done(current.endedBy(likeV8(thrown)))))

  const outcome = await runToSyntaxError(current, cells, cached?.transform)
  // An `unhandledrejection` event comes in a later task, and must be sent first.
  later(() => later(() => send(done(outcome))))
}

/** A syntax error further down does not keep the cells above it from running. */
async function runToSyntaxError(
  current: Execution,
  cells: SourceCell[],
  transform: Evaluator['transform'],
): Promise<Run> {
  const evaluator = { lower, transform, exposeVariables: true, evaluate: evaluateProgram }
  const whole = await runCells(current, cells, evaluator)
  const [syntaxError] = whole.recording.cells.length === 0 ? whole.diagnostics : []
  const frame = syntaxError?.frames[0]
  if (!syntaxError || !frame || !('cell' in frame) || frame.cell === 0) return whole
  const above = await runCells(current, cells.slice(0, frame.cell), evaluator)
  return { ...above, diagnostics: [...above.diagnostics, syntaxError] }
}

function handle(request: Request): void {
  if (request.type === 'run') void run(request)
  else if (request.type === 'warm') warmUp(request.cells)
  else if (request.type === 'lesson') page.files = request.lessonFiles
  else {
    const load = evaluate<(getPart: typeof part) => unknown>(request.source, `showwork:${request.name}`)
    parts.set(request.name, load(part))
  }
}

/** The first use of each library is by far its slowest. None of the lesson's code runs. */
function warmUp(cells: SourceCell[]): void {
  const sample = parts.has('sucrase') ? [{ code: 'const twice = (n: number): number[] => [n, n]' }] : []
  compile([...cells, ...sample], { lower, exposeVariables: true })
}

useUtc()
offerBuffer()
useEnglish()
captureStacks()
Math.random = function random(): number {
  return execution?.random() ?? 0.5
}

/** The page listens to this port alone, which a lesson's own `postMessage` does not reach. */
function connect({ ports }: MessageEvent): void {
  const port = ports[0] as MessagePort
  page.send = port.postMessage.bind(port)
  port.onmessage = ({ data }) => handle(data)
  port.postMessage({ mayRunScripts: mayRunScripts() } satisfies Started)
}
addEventListener('message', connect, { once: true })
