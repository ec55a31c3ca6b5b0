import path from 'node:path'
import { format } from 'node:util'
import { runInThisContext } from 'node:vm'
import { annotate } from '../../compile/rewrite/annotate.ts'
import { Execution, PROGRAM } from '../../execution.ts'
import type { Need, Run } from '../../program.ts'
import type { CellResult } from '../../recording.ts'
import { type Evaluator, runCells } from '../../run-cells.ts'
import { type Job, OUT_OF_MEMORY } from '../protocol.ts'
import { AccessReporter } from './access-reporter.ts'
import { AsyncOrigins } from './async-origins.ts'
import { ask, crash, retireNow, send } from './channel.ts'
import { locateData, readData } from './data-files.ts'
import { drawing, loadDrawing } from './drawing.ts'
import { createProcess } from './lesson-process.ts'
import { runnerModules } from './modules.ts'
import { describeOperands } from './operands.ts'
import { failIfUnhandled, rejectionsReported } from './rejections.ts'
import { nodeProcess, retire, retirementReason, setSession } from './session.ts'
import { Sharing } from './sharing.ts'
import { framesOf } from './stack.ts'
import { limitTime } from './time-limit.ts'
import { limitMemory } from './watchdog.ts'

/** Runs one lesson and reports how it went. */
export async function runJob(job: Job): Promise<void> {
  send({ type: 'started' })
  const start = nodeProcess.uptime()
  nodeProcess.chdir(path.dirname(job.file))
  setEnvironment(job.env)
  let isOverMemoryLimit = (): boolean => false
  const needs = new Map<string, Need>()

  function need(kind: Need['kind'], name: string): void {
    const begun = execution.recording.cells.length
    const cell = needs.get(`${kind} ${name}`)?.cell ?? (begun > 0 ? begun - 1 : undefined)
    needs.set(`${kind} ${name}`, { kind, name, cell })
  }

  function finish(run: Run): void {
    if (sharing.exports) run.exports = sharing.exports
    if (needs.size > 0) run.needs = [...needs.values()]
    send({ type: 'done', run, seconds: nodeProcess.uptime() - start, retiring: retirementReason() })
  }

  function abort(run: Run): never {
    retire('was cut short')
    finish(run)
    retireNow('was cut short')
  }

  const sharing = new Sharing(job)
  const origins = new AsyncOrigins()
  const { modules, prepare } = runnerModules(job, () => execution.kit, need)
  const cached = job.cached && new (await import('./cached/cached-cells.ts')).CachedCells(job.cached, modules, needs)
  const execution: Execution = new Execution({
    variation: job.variation,
    settings: job.settings,
    format,
    modules: cached?.modules ?? modules,
    cached,
    drawing,
    async readBytes(file) {
      const { route, name } = locateData(job, file)
      const bytes = readData(route, file)
      need(name ? 'data' : 'beyondLink', name ?? file)
      return bytes
    },
    framesOf,
    describeOperands,
    abort: (error) => fail(error),
    origin: () => origins.cell,
    cellBegan(cell) {
      limitTime(job.timeout)
      origins.begin(cell)
      cached?.cellBegan(cell)
      send({ type: 'cell', cell })
    },
    async cellEnded(cell) {
      await rejectionsReported()
      if (isOverMemoryLimit()) crash(OUT_OF_MEMORY)
      if (job.streams) send({ type: 'ended', cell, result: execution.recording.cells[cell] as CellResult })
    },
  })
  const evaluator: Evaluator = {
    annotate,
    transform: cached?.transform.bind(cached),
    lower(code) {
      need('lowered', code)
      return ask({ type: 'lower', code })
    },
    async prepare({ kit, specifiers }) {
      if (kit.includes('Plot') || kit.includes('figure')) await loadDrawing()
      await sharing.prepare(modules)
      await prepare(specifiers)
      isOverMemoryLimit = limitMemory(job.memory)
    },
    evaluate: (code) => sharing.exporting(runInThisContext(code, { filename: PROGRAM })),
  }
  const fail = (thrown: unknown, preface?: string): never => abort(execution.endedBy(thrown, preface))
  setSession({ job, execution, log: new AccessReporter(job.root), process: createProcess(), abort, fail })
  cached?.observe()
  const run = await runCells(execution, job.cells, evaluator, cached ? undefined : job.precompiled)
  limitTime(0)
  origins.close()
  failIfUnhandled()
  finish(run)
}

function setEnvironment(wanted: Record<string, string>): void {
  const { env } = nodeProcess
  for (const name of Object.keys(env)) if (!Object.hasOwn(wanted, name)) delete env[name]
  // Setting TZ, even to the same value, makes V8 drop its date caches.
  for (const [name, value] of Object.entries(wanted)) if (env[name] !== value) env[name] = value
}
