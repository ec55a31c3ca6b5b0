import path from 'node:path'
import { yieldToEventLoop } from '../executor/node/event-loop.ts'
import { CommandError } from '../shared/command-error.ts'
import { hasErrors } from '../shared/diagnostic.ts'
import { digest } from '../shared/digest.ts'
import type { OutputStore } from './cache/output-store.ts'
import type { BuiltLesson, LastWrite } from './cache/state.ts'
import type { Project } from './project.ts'
import type { BuildResult } from './result.ts'
import { Batch } from './scheduler/batch.ts'
import { diagnosticsOf } from './scheduler/lesson-inputs.ts'
import type { BuildRequest, Listeners, Outcome } from './scheduler/request.ts'
import { lessonsOfShard, type Shard } from './sources/shard.ts'
import { outFolder } from './writer/out-folder.ts'
import { isIntact } from './writer/written-files.ts'

export interface BuildOptions {
  /** The project's folder. The default is the working folder. */
  root?: string
  /** The site's folder, from `root`. The default is `site`. */
  out?: string
  /** With `false`, every lesson runs. */
  cache?: boolean
  /** The most lessons that run at once. The default is the number of cores. */
  jobs?: number
  shard?: Shard
  /** Hears how many of the lessons that changed are done. */
  onProgress?(done: number, total: number): void
}

/** Its diagnostics are those that belong to no one lesson. */
type Report = Pick<BuildResult, 'diagnostics' | 'written' | 'removed'>

/** Builds a project. Authors' mistakes come back as diagnostics, with `ok: false` and nothing written. */
export function build(options: BuildOptions = {}): Promise<BuildResult> {
  return buildTelling({ onProgress: options.onProgress }, options)
}

/** @internal */
export async function buildTelling(listeners: Listeners, options: BuildOptions): Promise<BuildResult> {
  const start = performance.now()
  const batch = new Batch(path.resolve(options.root ?? '.'), { jobs: options.jobs, savesPages: true })
  const request: BuildRequest = { cache: options.cache === false ? 'renew' : 'use', ...listeners }
  let files: string[] = []

  async function attempt(project: Project): Promise<Report> {
    const out = outFolder(project.root, options.out)
    files = lessonsOfShard(project.files, options.shard)
    const finishing = batch.finish(project, files, request)
    // The wait for a runner to start is a free moment to load what comes afterwards.
    const [outcomes] = await Promise.all([finishing, batch.pending > 0 && yieldToEventLoop().then(loadWriter)])
    const lessons = outcomes.map(({ built }) => built)
    // The runners exit while the site is written.
    await batch.stop()
    return await write(project, lessons, batch.store, out)
  }
  const state = request.cache === 'renew' ? { digests: {}, lessons: {} } : undefined
  const report = await batch.retrying(attempt, state).catch((thrown): Report => {
    if (!(thrown instanceof CommandError)) throw thrown
    return { diagnostics: thrown.diagnostics, written: 0, removed: 0 }
  })
  const outcomes = files.flatMap((file) => batch.outcomes.get(file) ?? [])
  return resultOf(outcomes, batch.retired, report, (performance.now() - start) / 1000)
}

/** A build in which nothing has changed needs none of this code. */
const loadWriter = () => Promise.all([import('./stages/render-site.ts'), import('./writer/publish.ts')])

/** Writes the site and snapshots, unless they are as the same lessons left them. */
async function write(project: Project, lessons: BuiltLesson[], store: OutputStore, out: string): Promise<Report> {
  const { state, fingerprints } = project
  const key = outputKey(project, lessons, out)
  const failed = hasErrors(diagnosticsOf(lessons))
  const { written } = state
  const prune = async (): Promise<void> => (await import('./cache/prune.ts')).prune(project, lessons)
  if (!failed && written?.key === key && !fingerprints.firstChanged(written.inputs) && isIntact(written.writtenFiles)) {
    const isRebuilt = lessons.some((built) => built !== state.lessons[built.file])
    if (fingerprints.hasNewDigests || isRebuilt) saveState(project, lessons, written)
    if (isRebuilt) await prune()
    return { diagnostics: project.warnings, written: 0, removed: 0 }
  }

  const [{ linkAndRender }, { publish }] = await loadWriter()
  const output = await linkAndRender(project, lessons, store)
  if (failed || hasErrors(output.diagnostics)) {
    saveState(project, lessons, written)
    return { diagnostics: output.diagnostics, written: 0, removed: 0 }
  }
  const { writtenFiles, ...counts } = await publish(project, lessons, output, out)
  saveState(project, lessons, { key, inputs: output.inputs, writtenFiles })
  await prune()
  return { diagnostics: output.diagnostics, ...counts }
}

function outputKey({ root, files, config, defaults }: Project, lessons: BuiltLesson[], out: string): string {
  const settings = [config.title, config.description, config.url, config.repo, config.css, defaults]
  const pages = lessons.map(({ file, page }) => [file, page?.digest, page?.assets])
  return digest(JSON.stringify([root, out, settings, files, pages]))
}

function saveState({ cache, fingerprints }: Project, lessons: BuiltLesson[], written: LastWrite | undefined): void {
  const byFile = Object.fromEntries(lessons.map((built) => [built.file, built]))
  cache.write('state', { digests: fingerprints.digests, lessons: byFile, written })
}

function resultOf(outcomes: Outcome[], retired: Map<string, string>, report: Report, seconds: number): BuildResult {
  const diagnostics = [...diagnosticsOf(outcomes.map(({ built }) => built)), ...report.diagnostics]
  const byFile = <Fact>(pick: (outcome: Outcome) => Fact | undefined): Record<string, Fact> =>
    Object.fromEntries(outcomes.flatMap((each) => (pick(each) ? [[each.built.file, pick(each) as Fact]] : [])))
  const ofOthers = <Fact>(pick: (outcome: Outcome) => Record<string, Fact> | undefined): Record<string, Fact> =>
    Object.assign({}, ...outcomes.map(pick))
  const runs = { ...ofOthers(({ ranFirst }) => ranFirst), ...byFile(({ ran }) => ran) }
  return {
    ok: !hasErrors(diagnostics),
    ran: Object.keys(runs),
    reused: outcomes.flatMap(({ built }) => (built.page && !runs[built.file] ? built.file : [])),
    runs,
    uncached: { ...ofOthers(({ built }) => built.used?.untracked), ...byFile(({ built }) => built.untracked) },
    retired: byFile(({ built }) => retired.get(built.file)),
    published: byFile(({ built }) => built.page?.published),
    written: report.written,
    removed: report.removed,
    seconds,
    diagnostics,
  }
}
