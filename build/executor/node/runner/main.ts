// The process in which lessons run, one after another for as long as none leaves a trace.
import { writeSync } from 'node:fs'
import { setImmediate } from 'node:timers/promises'
import { saveCodeCache } from '../../../package/code-cache.ts'
import { distFolder } from '../../../package/dist.ts'
import { optimisePatiently } from '../../../package/tiering.ts'
import { UserError } from '../../../shared/user-error.ts'
import type { Job } from '../protocol.ts'
import { activeWork } from './active-work.ts'
import { exit, leave, receive } from './channel.ts'
import { hasOpenFiles } from './descriptors.ts'
import { drawingChanged, loadDrawing } from './drawing.ts'
import { prepareGlobals } from './globals.ts'
import { runJob } from './job.ts'
import { nodeProcess } from './process.ts'
import { observeRejections, rejectionsReported } from './rejections.ts'
import { enter, retire, retirementReason, session, shared } from './session.ts'
import { captureStacks } from './stack.ts'
import { cancelTimers } from './timers.ts'
import { liftMemoryLimit, residentMegabytes, startWatchdog } from './watchdog.ts'

/** Past this, what earlier lessons left in memory could hide a later one's use of it. */
const largestReusedMegabytes = 250

const [parent, mode] = nodeProcess.argv.slice(2)

function fail(thrown: unknown, preface: string): void {
  retire('leaves work running')
  session()?.fail(thrown, preface)
}

async function serve(): Promise<never> {
  startWatchdog(Number(parent))
  captureStacks()
  prepareGlobals()
  if (mode === 'early') await loadDrawing()

  observeRejections()
  nodeProcess.on('uncaughtException', (thrown) => fail(thrown, 'A callback threw. '))
  nodeProcess.on('beforeExit', () => {
    const remedy = 'Make sure that each promise that it awaits is resolved or rejected in every case.'
    fail(new UserError('This cell awaits a promise that can never settle.', remedy), '')
  })

  for (let isFirst = true; ; isFirst = false) {
    await runJob(receive<Job>())
    const trace = await traceOfLastLesson()
    if (trace) leave(trace)
    if (!isFirst) continue
    saveCodeCache()
    optimisePatiently(true)
  }
}

function isIdle(): boolean {
  cancelTimers()
  return activeWork() === undefined
}

/** What keeps this process from being as good as new, if anything. It completes the sentence "The lesson …". */
async function traceOfLastLesson(): Promise<string | undefined> {
  if (retirementReason()) return retirementReason()
  // A lesson that threw has not waited for its microtasks, and one of them may yet reject.
  await rejectionsReported()
  // A lesson may end within the callback of its last read, which is active until that returns.
  if (!isIdle()) await setImmediate()
  enter(undefined)
  // Windows would not let anyone rename or remove the lesson's folder while it is our working folder.
  nodeProcess.chdir(distFolder)
  liftMemoryLimit()
  if (retirementReason()) return retirementReason()
  if (!isIdle()) return `leaves work running (${activeWork()})`
  if (shared.changed()) return "changes a global, a prototype or one of Node's modules"
  if (drawingChanged()) return 'changes Plot'
  if (hasOpenFiles()) return 'leaves a file open'
  if (residentMegabytes() >= largestReusedMegabytes) return `leaves over ${largestReusedMegabytes} MB in memory`
  // The last match of a regular expression is global state.
  void /(?:)/.test('')
  return undefined
}

serve().catch((thrown) => {
  writeSync(2, String(thrown))
  exit()
})
