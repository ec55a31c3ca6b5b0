// Finds the lesson that a placeholder quotes, and decides whether it may be quoted.
import path from 'node:path'
import type { QuotedLesson, QuoteRefusal } from '../../join/quoted-lessons.ts'
import type { Lesson } from '../../lesson/lesson.ts'
import { pathBetween } from '../../lesson/link-paths.ts'
import { lessonId } from '../../lesson/paths.ts'
import type { Input } from '../../shared/inputs.ts'
import { nearest } from '../../shared/nearest.ts'
import type { Project } from '../project.ts'
import { isImportable } from '../sharing/import-paths.ts'
import type { OtherLessons } from '../sharing/shared-lessons.ts'
import { draftIndexOf, isIndex } from '../sources/draft-folders.ts'

import { readDraft } from '../sources/lesson-text.ts'

interface Quoting {
  project: Project
  lesson: Lesson
  others: OtherLessons
  /** Gets the files that the answer rests on, beyond those that `others` notes. */
  inputs: Input[]
}

const refusal = (message: string, remedy: string): QuoteRefusal => ({ code: 'quoted-lesson', message, remedy })

export async function findQuoted(quoting: Quoting, named: string): Promise<QuotedLesson | QuoteRefusal | undefined> {
  const { project, lesson, others, inputs } = quoting
  // A name may be typed in another Unicode form than the file has.
  const page = project.files.find((each) => named.startsWith('lessons/') && lessonId(each) === lessonId(named))
  const spellings = page ? [page] : [named, named.normalize('NFC'), named.normalize('NFD')]
  inputs.push(...spellings.map((each) => project.fingerprints.input('content', each)))
  const file = page ?? spellings.find((each) => isImportable(project, each))
  if (!file) return unknownLesson(project, lesson, named)

  // A draft is refused before it runs, so that not even an error tells of its results.
  const draft = lesson.settings.draft ? undefined : await refuseDraft(quoting, file)
  if (draft) return draft
  const other = await others(file)
  if (other.status === 'unknown') return undefined
  if (other.status === 'ok' && other.lesson && other.results)
    return { lesson: other.lesson, recording: other.results.recording, hasPage: page !== undefined }
  return refusal(`This quotes \`${file}\`, which has errors.`, 'Correct those first.')
}

async function refuseDraft({ project, inputs }: Quoting, file: string): Promise<QuoteRefusal | undefined> {
  const folders = file.split('/').map((_, depth, parts) => parts.slice(0, depth).join('/'))
  for (const folder of folders.slice(1)) {
    const index = project.files.find((each) => isIndex(each) && path.posix.dirname(each) === folder)
    inputs.push(project.fingerprints.input('content', index ?? `${folder}/index.md`))
  }
  const index = draftIndexOf(project, file)
  if (index) {
    const verb = index.hasErrors ? 'may make' : 'makes'
    const message = `This quotes \`${file}\`, which is in a folder that \`${index.file}\` ${verb} a draft.`
    return refusal(message, 'Publish that folder, or remove the placeholder until you do.')
  }
  if (!(await readDraft(project.root, file))) return undefined
  const message = `This quotes \`${file}\`, which is a draft.`
  return refusal(message, 'Publish that lesson, or remove the placeholder until you do.')
}

function unknownLesson({ files }: Project, from: Lesson, named: string): QuoteRefusal {
  const namesake = files.find((file) => path.posix.basename(file) === path.posix.basename(named))
  const near = namesake ?? nearest(named, files, Math.ceil(lessonId(named).length / 2))
  const remedy = near
    ? `Did you mean \`${pathBetween(from.file, near)}\`?`
    : "The path starts from this lesson's folder, as in a link."
  const problem = named.startsWith('lessons/') ? 'there is no such lesson' : 'only what is in `lessons/` can be quoted'
  return refusal(`This quotes \`${named}\`, but ${problem}.`, remedy)
}
