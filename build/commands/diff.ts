import { asWritten } from '../lesson/homework/solutions.ts'
import { lessonId } from '../lesson/paths.ts'
import type { Project } from '../pipeline/project.ts'
import { Batch } from '../pipeline/scheduler/batch.ts'
import { unbuiltLessons } from '../pipeline/stages/link.ts'
import { readLesson } from '../pipeline/stages/read.ts'
import { snapshotsOf } from '../pipeline/stages/render-site.ts'
import { differingFiles } from '../pipeline/writer/destination.ts'
import { snapshotDestination, storedSnapshots } from '../pipeline/writer/snapshots.ts'
import { changesBetween } from '../review/changes.ts'
import { resolveCommit, snapshotsAt } from '../review/git.ts'
import { htmlReport } from '../review/html.ts'
import { jsonReport } from '../review/json.ts'
import { markdownReport } from '../review/markdown.ts'
import type { Report } from '../review/report.ts'
import { textReport } from '../review/text.ts'
import { UsageError } from '../shared/command-error.ts'
import { isUserError } from '../shared/user-error.ts'
import { text } from './options.ts'
import { printDiagnostics, usesColour } from './terminal.ts'

const formats = new Map<string, (report: Report, colored: boolean) => string>([
  ['text', textReport],
  ['markdown', markdownReport],
  ['html', htmlReport],
  ['json', jsonReport],
])

export async function diffCommand(given: string | undefined, flags: Record<string, unknown>): Promise<number> {
  const name = text('--format', flags.format) ?? 'text'
  const format = formats.get(name)
  if (!format) throw new UsageError(`--format takes one of ${[...formats.keys()].join(', ')}, not "${name}".`)
  const [ref = 'HEAD', extra] = [given ?? [], flags['--'] as string[]].flat()
  if (extra !== undefined) throw new UsageError(`diff takes one git ref, but got "${ref}" and "${extra}".`)

  const batch = new Batch(process.cwd())
  try {
    const report = await batch.retrying((project) => reportSince(ref, project, batch))
    process.stdout.write(format(report, usesColour(process.stdout)))
    return 0
  } catch (thrown) {
    if (!isUserError(thrown)) throw thrown
    await printDiagnostics([{ severity: 'error', code: 'git', message: thrown.message, remedy: thrown.remedy }])
    return 2
  }
}

async function reportSince(ref: string, project: Project, batch: Batch): Promise<Report> {
  const commit = resolveCommit(project.root, ref)
  const before = commit === undefined ? [] : snapshotsAt(project.root, commit)
  const files = new Map(project.files.map((file) => [lessonId(file), file]))
  const lessons = await changesBetween(before, storedSnapshots(project.root), async (id) => {
    const file = files.get(id)
    const lesson = file ? (await readLesson(project, file)).lesson : undefined
    return lesson && asWritten(lesson)
  })
  return { ref, commit, outdated: await outdatedLessons(project, batch), lessons }
}

/** Compares the working snapshots with what the cache knows. It runs no cell. */
async function outdatedLessons(project: Project, batch: Batch): Promise<Report['outdated']> {
  const lessons = (await batch.finish(project, project.files, { cache: 'only' })).map(({ built }) => built)
  const unknown = unbuiltLessons(project, lessons)
  const files = lessons.flatMap(({ page }) => (page ? snapshotsOf(page, batch.store) : []))
  const destination = snapshotDestination(project, files, unknown)
  const orphans = destination.obsolete.map((file) => `snapshots/${file}`)
  const differing = new Set(differingFiles(destination).map(({ file }) => file.origin as string))
  return { stale: [...differing, ...orphans], unknown }
}
