// An export shows the numbers that its page has, which may depend on other lessons.
import path from 'node:path'
import { otherLessons } from '../../check/other-lessons.ts'
import type { Summary } from '../../join/joined.ts'
import type { Filler } from '../../pipeline/linking/filler.ts'
import { linkReferences } from '../../pipeline/linking/link-references.ts'
import type { Project } from '../../pipeline/project.ts'
import type { Batch } from '../../pipeline/scheduler/batch.ts'
import { blankLesson } from '../../pipeline/scheduler/lesson-inputs.ts'
import { isIndex } from '../../pipeline/sources/draft-folders.ts'
import { readLesson } from '../../pipeline/stages/read.ts'
import { CommandError } from '../../shared/command-error.ts'
import { error } from '../../shared/diagnostic.ts'

/** It reads the other lessons only for a chapter or a reference to one, and runs only those that it must. */
export async function courseFiller(project: Project, summary: Summary, batch: Batch): Promise<Filler> {
  const { file, id, targets = [], references = [], draft } = summary
  const labels = new Set(targets.map(({ label }) => label))
  const book = await bookFolder(project, file)
  const page = { summary: { ...summary, links: [] }, digest: '', assets: [], figures: [], siteFiles: [], snapshots: [] }
  const needsOthers = book || references.some(({ label }) => !labels.has(label))
  const own = { ...blankLesson(project, file, '', draft), page }
  const others = needsOthers ? (await otherLessons(project, [own], batch)).lessons : []

  const pages = [page, ...others.flatMap((other) => other.page ?? [])]
  const { fillerOf, diagnostics } = linkReferences({ ...project.defaults, pages })
  const counts = (other: string): boolean => diagnostics.length > 0 || other.startsWith(`${book}/`)
  const faulty = others.find((other) => !other.page && !other.draft && counts(other.file))
  if (faulty) {
    const message = `The numbers in this lesson depend on \`${faulty.file}\`, which has errors.`
    throw new CommandError(
      error('unknown-reference', { file }, message, `Run \`showwork check ${faulty.file}\` to see them.`),
    )
  }
  if (diagnostics.length > 0) throw new CommandError(...diagnostics)
  return fillerOf(id)
}

/** The outermost folder around a lesson that has `numbered: true`. */
async function bookFolder(project: Project, file: string): Promise<string | undefined> {
  const above = project.files.filter((each) => isIndex(each) && file.startsWith(`${path.posix.dirname(each)}/`))
  for (const index of above.sort((a, b) => a.length - b.length))
    if ((await readLesson(project, index)).lesson?.settings.numbered) return path.posix.dirname(index)
  return undefined
}
