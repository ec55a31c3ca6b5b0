import { lessonId } from '../lesson/paths.ts'
import { outdatedLessons } from '../pipeline/outdated.ts'
import type { Project } from '../pipeline/project.ts'
import { Scheduler } from '../pipeline/scheduler/scheduler.ts'
import { readLesson } from '../pipeline/stages/read.ts'
import { storedSnapshots } from '../pipeline/stored-snapshots.ts'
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

  const scheduler = new Scheduler(process.cwd())
  try {
    const report = await scheduler.retrying((project) => reportSince(ref, project, scheduler))
    process.stdout.write(format(report, usesColour(process.stdout)))
    return 0
  } catch (thrown) {
    if (!isUserError(thrown)) throw thrown
    await printDiagnostics([{ severity: 'error', code: 'git', message: thrown.message, remedy: thrown.remedy }])
    return 2
  }
}

async function reportSince(ref: string, project: Project, scheduler: Scheduler): Promise<Report> {
  const commit = resolveCommit(project.root, ref)
  const before = commit === undefined ? [] : snapshotsAt(project.root, commit)
  const files = new Map(project.files.map((file) => [lessonId(file), file]))
  const lessons = await changesBetween(before, storedSnapshots(project.root), async (id) => {
    const file = files.get(id)
    return file ? (await readLesson(project, file)).lesson : undefined
  })
  return { ref, commit, outdated: await outdatedLessons(project, scheduler), lessons }
}
