import { hasErrors } from '../diagnostic/diagnostic.ts'
import { Failure } from '../diagnostic/failure.ts'
import { Bundler } from '../executor/host/bundler.ts'
import { digest } from '../executor/host/inputs.ts'
import { ProductStore } from './cache/products.ts'
import type { MadeLesson, Written } from './cache/state.ts'
import type { Outcome } from './make-lesson.ts'
import { isCurrent, type MakeOptions, makeLessons, withRemaking } from './make-lessons.ts'
import { outFolder } from './out-folder.ts'
import { openProject, type Project } from './project.ts'
import type { BuildResult } from './result.ts'
import { type Report, resultOf } from './result-of.ts'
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

/** Builds a project. Authors' mistakes come back as diagnostics, with `ok: false` and nothing written. */
export async function build(options: BuildOptions = {}): Promise<BuildResult> {
  const start = performance.now()
  let outcomes: Outcome[] = []
  let report: Report
  try {
    const project = await openProject(options.root ?? process.cwd())
    const out = outFolder(project.root, options.out)
    const files = shareOf(project.files, options.shard)
    const making: MakeOptions = {
      products: new ProductStore(project.cache, true),
      fresh: options.cache === false,
      onProgress: options.onProgress,
    }
    report = await withRemaking(project, async (current) => {
      const made = await makeWithRunners(current, files, making, options.jobs)
      outcomes = made.map((outcome, index) => ({ ...outcome, ran: outcome.ran ?? outcomes[index]?.ran }))
      return await finish(current, outcomes, making.products, out)
    })
  } catch (thrown) {
    if (!(thrown instanceof Failure)) throw thrown
    report = { diagnostics: thrown.diagnostics, written: 0, removed: 0 }
  }
  return resultOf(outcomes, report, (performance.now() - start) / 1000)
}

/** A build in which nothing has changed does not even load the code that starts processes. */
async function makeWithRunners(
  project: Project,
  files: string[],
  making: MakeOptions,
  jobs?: number,
): Promise<Outcome[]> {
  if (files.every((file) => isCurrent(project, file, making))) return await makeLessons(project, files, making)
  const pool = new (await import('../executor/host/pool.ts')).Pool(jobs)
  const runners = { pool, bundler: new Bundler(project.root) }
  return await makeLessons(project, files, { ...making, runners }).finally(() => pool.close())
}

/** Writes the site and snapshots, unless they are as the same lessons left them. */
async function finish(project: Project, outcomes: Outcome[], products: ProductStore, out: string): Promise<Report> {
  const lessons = outcomes.map(({ made }) => made)
  const { state, fingerprints } = project
  const key = digest(JSON.stringify([project.root, out, siteSettings(project), project.files, lessons.map(pageKey)]))
  const failed = lessons.some(({ diagnostics }) => hasErrors(diagnostics))
  const { written } = state
  if (!failed && written?.key === key && !fingerprints.firstChanged(written.inputs) && isIntact(written.ledger)) {
    if (fingerprints.learned || lessons.some((made) => made !== state.lessons[made.file]))
      saveState(project, lessons, written)
    return { diagnostics: [], written: 0, removed: 0 }
  }

  const [{ assemble }, { publish }] = await Promise.all([import('./assemble.ts'), import('./publish.ts')])
  const assembly = assemble(project, lessons, products)
  if (failed || hasErrors(assembly.diagnostics)) {
    saveState(project, lessons, written)
    return { diagnostics: assembly.diagnostics, written: 0, removed: 0 }
  }
  const own = new Set(lessons.map(({ file }) => file))
  const { ledger, ...counts } = await publish(
    project,
    assembly,
    out,
    project.files.filter((file) => !own.has(file)),
  )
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
