// A runner: the process in which lessons run, one after another, until one leaves state that could affect the next.
import { setImmediate } from 'node:timers/promises'
import { saveCodeCache } from '../../../package/code-cache.ts'
import { distFolder } from '../../../package/dist.ts'
import { optimisePatiently } from '../../../package/tiering.ts'
import { UserError } from '../../../shared/user-error.ts'
import type { Job } from '../protocol.ts'
import { activeWork } from './active-work.ts'
import { crash, receive, retireNow } from './channel.ts'
import { hasOpenFiles } from './descriptors.ts'
import { drawingChanged, loadDrawing } from './drawing.ts'
import { prepareGlobals } from './globals.ts'
import { runJob } from './job.ts'
import { observeRejections, rejectionsReported } from './rejections.ts'
import { nodeProcess, retire, retirementReason, session, setSession, sharedState } from './session.ts'
import { captureStacks } from './stack.ts'
import { cancelTimers } from './timers.ts'
import { holdsOver, liftMemoryLimit, startWatchdog } from './watchdog.ts'

/** Above this, a lesson could reuse so much memory that earlier ones freed that it would pass its limit unnoticed. */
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
  if (mode === 'preload') await loadDrawing()

  observeRejections()
  nodeProcess.on('uncaughtException', (thrown) => fail(thrown, 'A callback threw. '))
  nodeProcess.on('beforeExit', () => {
    const remedy = 'Make sure that each promise that it awaits is resolved or rejected in every case.'
    fail(new UserError('This cell awaits a promise that can never settle.', remedy), '')
  })

  for (let isFirst = true; ; isFirst = false) {
    await runJob(receive<Job>())
    const reason = await reasonToRetire()
    if (reason) retireNow(reason)
    if (!isFirst) continue
    saveCodeCache()
    optimisePatiently(true)
  }
}

function isIdle(): boolean {
  cancelTimers()
  return activeWork() === undefined
}

/** Why this process cannot run another lesson, if it cannot. It completes the sentence "The lesson …". */
async function reasonToRetire(): Promise<string | undefined> {
  if (retirementReason()) return retirementReason()
  // A lesson that threw has not waited for its microtasks, and one of them may yet reject.
  await rejectionsReported()
  // A lesson may end within the callback of its last read, which is active until that returns.
  if (!isIdle()) await setImmediate()
  setSession(undefined)
  // Windows would not let anyone rename or remove the lesson's folder while it is our cwd.
  nodeProcess.chdir(distFolder)
  liftMemoryLimit()
  if (retirementReason()) return retirementReason()
  if (!isIdle()) return `leaves work running (${activeWork()})`
  if (sharedState.changed()) return "changes a global, a prototype or one of Node's modules"
  if (drawingChanged()) return 'changes Plot'
  if (hasOpenFiles()) return 'leaves a file open'
  if (holdsOver(largestReusedMegabytes)) return `leaves over ${largestReusedMegabytes} MB in memory`
  // Resets `RegExp.$1` and the like, which are global state.
  void /(?:)/.test('')
  return undefined
}

serve().catch((thrown) => crash(String(thrown)))
