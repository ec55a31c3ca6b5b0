import { readFileSync, writeSync } from 'node:fs'
import path from 'node:path'
import { format } from 'node:util'
import { runInThisContext } from 'node:vm'
import { Mistake } from '../../../diagnostic/mistake.ts'
import { Execution, PROGRAM } from '../../execution.ts'
import type { Need, Run } from '../../program.ts'
import { projectPath } from '../inputs.ts'
import { type Job, OUT_OF_MEMORY } from '../protocol.ts'
import { ask, exit, leave, send } from './channel.ts'
import { drawing, loadDrawing } from './drawing.ts'
import { noteRead, realPathOf } from './files.ts'
import { Modules, observedMeta } from './modules.ts'
import { Origins } from './origin.ts'
import { createProcess, nodeProcess } from './process.ts'
import { ReadLog } from './read-log.ts'
import { failIfNeglected, rejectionsReported } from './rejections.ts'
import { enter, retire, retirementReason, type Session } from './session.ts'
import { framesOf } from './stack.ts'
import { limitMemory } from './watchdog.ts'

/** Runs one lesson and reports how it went. */
export async function runJob(job: Job): Promise<void> {
  send({ type: 'started' })
  const start = nodeProcess.uptime()
  const folder = path.dirname(job.file)
  nodeProcess.chdir(folder)
  setEnvironment(job.env)
  let usedTooMuch = (): boolean => false

  const needs = new Map<string, Need>()

  function need(kind: Need['kind'], name: string): void {
    const begun = execution.recording.cells.length
    const cell = needs.get(`${kind} ${name}`)?.cell ?? (begun > 0 ? begun - 1 : undefined)
    needs.set(`${kind} ${name}`, { kind, name, cell })
  }

  function finish(run: Run): void {
    if (needs.size > 0) run.needs = [...needs.values()]
    send({ type: 'done', run, seconds: nodeProcess.uptime() - start, retiring: retirementReason() })
  }

  function abort(run: Run): never {
    retire('was cut short')
    finish(run)
    leave('was cut short')
  }

  const origins = new Origins()
  const modules = new Modules(job, () => execution.kit, need)
  const execution: Execution = new Execution({
    variation: job.variation,
    format,
    lower(code) {
      need('lowered', code)
      return ask('lower', { code })
    },
    async prepare({ kit, specifiers }) {
      if (kit.includes('Plot') || kit.includes('figure')) await loadDrawing()
      await modules.load(specifiers, folder, job.preloaded)
      usedTooMuch = limitMemory(job.memory)
    },
    evaluate: (code) => runInThisContext(code, { filename: PROGRAM }),
    drawing,
    import: (specifier) => modules.import(specifier, folder),
    meta: observedMeta(job.file),
    async readBytes(file) {
      const bytes = readBeside(folder, file)
      // Away from the project there are no links, so `..` leads to the folder above the link itself.
      const withoutLinks = path.resolve(job.root, path.dirname(job.lesson), file)
      const isSame = !file.includes('..') || realPathOf(withoutLinks) === realPathOf(routeTo(folder, file))
      need(isSame ? 'data' : 'beyondLink', isSame ? projectPath(job.root, withoutLinks) : file)
      return bytes
    },
    framesOf,
    abort,
    origin: () => origins.cell,
    cellBegan(cell) {
      origins.begin(cell)
      send({ type: 'cell', cell })
    },
    async cellEnded() {
      await rejectionsReported()
      if (!usedTooMuch()) return
      writeSync(2, OUT_OF_MEMORY)
      exit()
    },
  })
  const session: Session = {
    job,
    execution,
    log: new ReadLog(job.root),
    process: createProcess(),
    abort,
    fail: (thrown, preface) => abort(execution.failure(thrown, preface)),
  }
  enter(session)
  const run = await execution.run(job.cells, job.ready)
  origins.close()
  failIfNeglected()
  finish(run)
}

function setEnvironment(wanted: Record<string, string>): void {
  const { env } = nodeProcess
  for (const name of Object.keys(env)) if (!Object.hasOwn(wanted, name)) delete env[name]
  // Setting TZ, even to the same, makes the engine drop its date caches.
  for (const [name, value] of Object.entries(wanted)) if (env[name] !== value) env[name] = value
}

/** The path is not normalised, so that `..` after a link means what it does to `node:fs`. */
function routeTo(folder: string, name: string): string {
  return path.isAbsolute(name) ? name : `${path.relative(nodeProcess.cwd(), folder) || '.'}/${name}`
}

function readBeside(folder: string, name: string): Uint8Array {
  if (/^https?:/i.test(name)) {
    throw new Mistake(`\`${name}\` is an address, not a file.`, 'Download it, and keep the copy beside the lesson.')
  }
  const file = routeTo(folder, name)
  noteRead('content', file)
  try {
    return readFileSync(file)
  } catch (thrown) {
    const { code } = thrown as NodeJS.ErrnoException
    const cause = code === 'ENOENT' ? 'there is no such file' : code === 'EISDIR' ? 'it is a folder' : code
    throw new Mistake(
      `\`${name}\` cannot be read: ${cause}.`,
      "Paths start from the lesson's own folder. Check the name and its letter case.",
    )
  }
}
