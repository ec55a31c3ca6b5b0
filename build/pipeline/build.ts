import { Bundler } from '../executor/node/bundler.ts'
import { CommandError } from '../shared/command-error.ts'
import { hasErrors } from '../shared/diagnostic.ts'
import { digest } from '../shared/digest.ts'
import { ProductStore } from './cache/products.ts'
import type { MadeLesson, Written } from './cache/state.ts'
import { confirmOutcomes, FileChanged, untilConfirmed } from './confirm.ts'
import type { Outcome } from './make-lesson.ts'
import { isCurrent, type MakeOptions, makeLessons, withRemaking } from './make-lessons.ts'
import { outFolder } from './out-folder.ts'
import { openProject, type Project } from './project.ts'
import type { BuildResult } from './result.ts'
import { type Report, resultOf, type Tally } from './result-of.ts'
import { type Shard, shareOf } from './shard.ts'
import type { RecentRuns } from './stages/run.ts'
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

/** Builds a project. Authors' mistakes come back as diagnostics, with `ok: false` and nothing written. */
export async function build(options: BuildOptions = {}): Promise<BuildResult> {
  const start = performance.now()
  const fresh = options.cache === false
  const tally: Tally = { lessons: [], runs: new Map(), retired: new Map() }
  const open = (): Promise<Project> =>
    openProject(options.root ?? process.cwd(), fresh ? { digests: {}, lessons: {} } : undefined)

  async function attempt(project: Project, recent: RecentRuns): Promise<Report> {
    const out = outFolder(project.root, options.out)
    const products = new ProductStore(project.cache, true)
    const making: MakeOptions = { products, fresh, recent, onProgress: options.onProgress }
    const files = shareOf(project.files, options.shard)
    const outcomes = await makeWithRunners(project, files, making, tally, options.jobs)
    tally.lessons = outcomes.map(({ made }) => made)
    for (const { made, ran } of outcomes) if (ran) tally.runs.set(made.file, ran)
    try {
      confirmOutcomes(project, outcomes, recent)
      return await finish(project, tally.lessons, products, out)
    } catch (thrown) {
      if (thrown instanceof FileChanged) saveState(project, tally.lessons, project.state.written)
      throw thrown
    }
  }

  let report: Report
  try {
    report = await untilConfirmed(open, (project, recent) => withRemaking(project, (each) => attempt(each, recent)))
  } catch (thrown) {
    if (!(thrown instanceof CommandError)) throw thrown
    report = { diagnostics: thrown.diagnostics, written: 0, removed: 0 }
  }
  return resultOf(tally, report, (performance.now() - start) / 1000)
}

/** A build in which nothing has changed does not even load the code that starts processes. */
async function makeWithRunners(
  project: Project,
  files: string[],
  making: MakeOptions,
  { retired }: Tally,
  jobs?: number,
): Promise<Outcome[]> {
  if (files.every((file) => isCurrent(project, file, making))) return await makeLessons(project, files, making)
  const pool = new (await import('../executor/node/pool.ts')).Pool(jobs, retired)
  const runners = { pool, bundler: new Bundler(project.root) }
  return await makeLessons(project, files, { ...making, runners }).finally(() => pool.close())
}

/** Writes the site and snapshots, unless they are as the same lessons left them. */
async function finish(project: Project, lessons: MadeLesson[], products: ProductStore, out: string): Promise<Report> {
  const { state, fingerprints } = project
  const key = digest(JSON.stringify([project.root, out, siteSettings(project), project.files, lessons.map(pageKey)]))
  const failed = lessons.some(({ diagnostics }) => hasErrors(diagnostics))
  const { written } = state
  if (!failed && written?.key === key && !fingerprints.firstChanged(written.inputs) && isIntact(written.ledger)) {
    if (fingerprints.learned || lessons.some((made) => made !== state.lessons[made.file]))
      saveState(project, lessons, written)
    return { diagnostics: project.warnings, written: 0, removed: 0 }
  }

  const [{ assemble }, { publish }] = await Promise.all([import('./assemble.ts'), import('./publish.ts')])
  const assembly = assemble(project, lessons, products)
  if (failed || hasErrors(assembly.diagnostics)) {
    saveState(project, lessons, written)
    return { diagnostics: assembly.diagnostics, written: 0, removed: 0 }
  }
  const { ledger, ...counts } = await publish(project, lessons, assembly, out)
  saveState(project, lessons, { key, inputs: assembly.inputs, ledger })
  prune(project, lessons)
  return { diagnostics: assembly.diagnostics, ...counts }
}

function prune({ cache, files }: Project, lessons: MadeLesson[]): void {
  cache.prune('runs', files)
  cache.prune('articles', files)
  // A shard does not know which lists the other lessons use.
  if (lessons.length < files.length) return
  cache.prune(
    'packages',
    lessons.flatMap(({ inputs }) => inputs.flatMap(([kind, name]) => (kind === 'packages' ? name : []))),
  )
}

function siteSettings({ config, defaults }: Project): unknown {
  return [config.title, config.description, config.url, config.repo, config.css, defaults]
}

function pageKey({ file, page }: MadeLesson): unknown {
  return [file, page?.digest, page?.assets]
}

function saveState({ cache, fingerprints }: Project, lessons: MadeLesson[], written: Written | undefined): void {
  cache.write('state', {
    digests: fingerprints.digests,
    lessons: Object.fromEntries(lessons.map((made) => [made.file, made])),
    written,
  })
}
