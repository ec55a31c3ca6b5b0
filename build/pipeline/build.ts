import path from 'node:path'
import { CommandError } from '../shared/command-error.ts'
import { hasErrors } from '../shared/diagnostic.ts'
import { digest } from '../shared/digest.ts'
import type { ProductStore } from './cache/products.ts'
import type { MadeLesson, Written } from './cache/state.ts'
import { outFolder } from './out-folder.ts'
import type { Project } from './project.ts'
import type { BuildResult } from './result.ts'
import { Batch } from './scheduler/batch.ts'
import type { Outcome, Request } from './scheduler/request.ts'
import { type Shard, shareOf } from './shard.ts'
import { isIntact } from './writer/ledger.ts'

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
export async function build(options: BuildOptions = {}): Promise<BuildResult> {
  const start = performance.now()
  const batch = new Batch(path.resolve(options.root ?? '.'), { jobs: options.jobs, savesPages: true })
  const request: Request = { cache: options.cache === false ? 'ignore' : 'use', onProgress: options.onProgress }
  let files: string[] = []

  async function attempt(project: Project): Promise<Report> {
    const out = outFolder(project.root, options.out)
    files = shareOf(project.files, options.shard)
    const lessons = (await batch.finish(project, files, request)).map(({ made }) => made)
    return await write(project, lessons, batch.products, out)
  }
  const state = request.cache === 'ignore' ? { digests: {}, lessons: {} } : undefined
  const report = await batch.retrying(attempt, state).catch((thrown): Report => {
    if (!(thrown instanceof CommandError)) throw thrown
    return { diagnostics: thrown.diagnostics, written: 0, removed: 0 }
  })
  const outcomes = files.flatMap((file) => batch.outcomes.get(file) ?? [])
  return resultOf(outcomes, batch.retired, report, (performance.now() - start) / 1000)
}

/** Writes the site and snapshots, unless they are as the same lessons left them. */
async function write(project: Project, lessons: MadeLesson[], products: ProductStore, out: string): Promise<Report> {
  const { state, fingerprints } = project
  const key = outputKey(project, lessons, out)
  const failed = lessons.some(({ diagnostics }) => hasErrors(diagnostics))
  const { written } = state
  if (!failed && written?.key === key && !fingerprints.firstChanged(written.inputs) && isIntact(written.ledger)) {
    if (fingerprints.learned || lessons.some((made) => made !== state.lessons[made.file]))
      saveState(project, lessons, written)
    return { diagnostics: project.warnings, written: 0, removed: 0 }
  }

  const { outputOf, publish } = await import('./publish.ts')
  const output = await outputOf(project, lessons, products)
  if (failed || hasErrors(output.diagnostics)) {
    saveState(project, lessons, written)
    return { diagnostics: output.diagnostics, written: 0, removed: 0 }
  }
  const { ledger, ...counts } = await publish(project, lessons, output, out)
  saveState(project, lessons, { key, inputs: output.inputs, ledger })
  prune(project, lessons)
  return { diagnostics: output.diagnostics, ...counts }
}

function prune({ cache, files }: Project, lessons: MadeLesson[]): void {
  cache.prune('runs', files)
  cache.prune('articles', files)
  // A shard does not know which lists the other lessons use.
  if (lessons.length < files.length) return
  const lists = lessons.flatMap(({ inputs }) => inputs.flatMap(([kind, name]) => (kind === 'packages' ? name : [])))
  cache.prune('packages', lists)
}

function outputKey({ root, files, config, defaults }: Project, lessons: MadeLesson[], out: string): string {
  const settings = [config.title, config.description, config.url, config.repo, config.css, defaults]
  const pages = lessons.map(({ file, page }) => [file, page?.digest, page?.assets])
  return digest(JSON.stringify([root, out, settings, files, pages]))
}

function saveState({ cache, fingerprints }: Project, lessons: MadeLesson[], written: Written | undefined): void {
  const byFile = Object.fromEntries(lessons.map((made) => [made.file, made]))
  cache.write('state', { digests: fingerprints.digests, lessons: byFile, written })
}

function resultOf(outcomes: Outcome[], retired: Map<string, string>, report: Report, seconds: number): BuildResult {
  const diagnostics = [...outcomes.flatMap(({ made }) => made.diagnostics), ...report.diagnostics]
  const byFile = <Fact>(pick: (outcome: Outcome) => Fact | undefined): Record<string, Fact> =>
    Object.fromEntries(outcomes.flatMap((each) => (pick(each) ? [[each.made.file, pick(each) as Fact]] : [])))
  const runs = byFile(({ ran }) => ran)
  return {
    ok: !hasErrors(diagnostics),
    ran: Object.keys(runs),
    reused: outcomes.flatMap(({ made, ran }) => (made.page && !ran ? made.file : [])),
    runs,
    uncached: byFile(({ made }) => made.untracked),
    retired: byFile(({ made }) => retired.get(made.file)),
    published: byFile(({ made }) => made.page?.published),
    written: report.written,
    removed: report.removed,
    seconds,
    diagnostics,
  }
}
