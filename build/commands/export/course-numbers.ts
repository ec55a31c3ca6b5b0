// An export shows the numbers that its page has, which may depend on other lessons.
import path from 'node:path'
import { otherLessons } from '../../check/other-lessons.ts'
import type { Summary } from '../../join/joined.ts'
import type { BuiltLesson } from '../../pipeline/cache/state.ts'
import type { Filler } from '../../pipeline/linking/filler.ts'
import { linkReferences } from '../../pipeline/linking/link-references.ts'
import type { Project } from '../../pipeline/project.ts'
import type { Batch } from '../../pipeline/scheduler/batch.ts'
import { blankLesson } from '../../pipeline/scheduler/lesson-inputs.ts'
import { isIndex } from '../../pipeline/sources/draft-folders.ts'
import { readLesson } from '../../pipeline/stages/read.ts'
import { CommandError } from '../../shared/command-error.ts'
import { error } from '../../shared/diagnostic.ts'

/** A chapter's number needs only the other lessons' front matter. A reference to one of them needs them built. */
export async function courseFiller(project: Project, summary: Summary, batch: Batch): Promise<Filler> {
  const { file, id, targets = [], references = [], draft } = summary
  const own = new Set(targets.map(({ label }) => label))
  const refersOut = references.some(({ label }) => !own.has(label))
  const book = await bookFolder(project, file)
  let others: BuiltLesson[] = []
  if (refersOut) {
    const files = project.files.filter((each) => each !== file)
    others = (await batch.finish(project, files, { drafts: draft })).map(({ built }) => built)
  } else if (book) others = (await otherLessons(project, [blankLesson(project, file, '', draft)], batch)).lessons

  const faulty = others.find((other) => !other.page && !other.draft && (refersOut || other.file.startsWith(`${book}/`)))
  if (faulty) {
    const message = `The numbers in this lesson depend on \`${faulty.file}\`, which has errors.`
    throw new CommandError(
      error('unknown-reference', { file }, message, `Run \`showwork check ${faulty.file}\` to see them.`),
    )
  }
  const pages = [{ summary, digest: '' }, ...others.flatMap(({ page }) => page ?? [])]
  const { fillerOf, diagnostics } = linkReferences({ ...project.defaults, pages })
  const errors = diagnostics.filter(({ place }) => place?.file === file)
  if (errors.length > 0) throw new CommandError(...errors)
  return fillerOf(id)
}

/** The outermost folder around a lesson that has `numbered: true`. */
async function bookFolder(project: Project, file: string): Promise<string | undefined> {
  const above = project.files.filter((each) => isIndex(each) && file.startsWith(`${path.posix.dirname(each)}/`))
  for (const index of above.sort((a, b) => a.length - b.length))
    if ((await readLesson(project, index)).lesson?.settings.numbered) return path.posix.dirname(index)
  return undefined
}
