// The process in which lessons run, one after another for as long as none leaves a trace.
import { writeSync } from 'node:fs'
import { setImmediate } from 'node:timers/promises'
import { Mistake } from '../../../diagnostic/mistake.ts'
import { saveCodeCache } from '../../../package/code-cache.ts'
import { optimisePatiently } from '../../../package/tiering.ts'
import type { Job } from '../protocol.ts'
import { exit, receive } from './channel.ts'
import { drawingChanged, loadDrawing } from './drawing.ts'
import { prepareGlobals } from './globals.ts'
import { runJob } from './job.ts'
import { nodeProcess } from './process.ts'
import { observeRejections } from './rejections.ts'
import { enter, isRetiring, retire, session, shared } from './session.ts'
import { captureStacks } from './stack.ts'
import { cancelTimers } from './timers.ts'
import { liftMemoryLimit, residentMegabytes, startWatchdog } from './watchdog.ts'

/** Past this, what earlier lessons left in memory could hide a later one's use of it. */
const largestReusedMegabytes = 250

const [parent, mode] = nodeProcess.argv.slice(2)

function failOrRetire(thrown: unknown, preface: string): void {
  retire()
  session()?.fail(thrown, preface)
}

async function serve(): Promise<never> {
  startWatchdog(Number(parent))
  captureStacks()
  prepareGlobals()
  if (mode === 'early') await loadDrawing()

  observeRejections()
  nodeProcess.on('uncaughtException', (thrown) => failOrRetire(thrown, 'A callback threw. '))
  nodeProcess.on('beforeExit', () => {
    const remedy = 'Make sure that each promise that it awaits is resolved or rejected in every case.'
    failOrRetire(new Mistake('This cell awaits a promise that can never settle.', remedy), '')
  })

  await runJob(receive<Job>())
  if (!(await isAsGoodAsNew())) exit()
  saveCodeCache()
  optimisePatiently(true)
  do await runJob(receive<Job>())
  while (await isAsGoodAsNew())
  exit()
}

async function isAsGoodAsNew(): Promise<boolean> {
  const isIdle = (): boolean => {
    cancelTimers()
    return nodeProcess.getActiveResourcesInfo().length === 0
  }
  // A lesson may end within the callback of its last read, which is active until that returns.
  if (!isRetiring() && !isIdle()) await setImmediate()
  enter(undefined)
  liftMemoryLimit()
  if (isRetiring() || !isIdle() || shared.changed() || drawingChanged()) return false
  // The last match of a regular expression is global state.
  void /(?:)/.test('')
  return residentMegabytes() < largestReusedMegabytes
}

serve().catch((thrown) => {
  writeSync(2, String(thrown))
  exit()
})
