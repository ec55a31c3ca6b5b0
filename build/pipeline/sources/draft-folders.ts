import path from 'node:path'
import { type Diagnostic, error, type Place } from '../../shared/diagnostic.ts'
import type { Fingerprints } from '../cache/fingerprints.ts'
import type { BuiltLesson, State } from '../cache/state.ts'

/** An `index.md` that makes its folder a draft. */
interface DraftIndex {
  file: string
  /** Set if an error in it leaves open whether it is meant to. */
  hasErrors: boolean
}

export interface DraftFolders {
  draftIndexes: DraftIndex[]
}

export const isIndex = (file: string): boolean => /\/index\.md$/i.test(file)

export async function findDraftIndexes(
  root: string,
  files: string[],
  state: State,
  fingerprints: Fingerprints,
): Promise<DraftIndex[]> {
  const found: DraftIndex[] = []
  for (const file of files.filter(isIndex)) {
    const built = state.lessons[file]
    const digest = fingerprints.of('content', file)
    // The same text was published last time. So a build in which nothing has changed loads no parser.
    if (built?.page && !built.draft && built.digest === digest) continue
    const isDraft = await (await import('./lesson-text.ts')).readDraft(root, file)
    if (isDraft !== false) found.push({ file, hasErrors: isDraft === undefined })
  }
  return found
}

/** The index that holds back a file of the project. An index does not hold back itself, so that its errors are reported. */
export function draftIndexOf({ draftIndexes }: DraftFolders, file: string): DraftIndex | undefined {
  const isAbove = (index: string): boolean => file.normalize().startsWith(`${path.posix.dirname(index).normalize()}/`)
  return draftIndexes.find((index) => index.file !== file && isAbove(index.file))
}

/** Refuses what would publish a part of a folder that is held back. `lessons` may be a part of the project's. */
export function checkDraftFolders(project: DraftFolders, lessons: BuiltLesson[]): Diagnostic[] {
  if (project.draftIndexes.length === 0) return []
  const diagnostics: Diagnostic[] = []
  const refuse = (file: string, place: Place, remedy: string): void => {
    const index = draftIndexOf(project, file)
    if (!index || index.hasErrors) return
    diagnostics.push(error('draft', place, `\`${file}\` is in a folder that \`${index.file}\` makes a draft.`, remedy))
  }
  for (const { file, draft, page } of lessons) {
    if (draft || !page) continue
    for (const { source, place } of page.assets) refuse(source, place, 'Move the file out, or publish the folder.')
    for (const needed of page.published ?? [])
      refuse(needed, { file }, 'An interactive lesson publishes the files that it uses. Move this one out.')
  }

  // Without the index, a shard would leave out its lessons and say nothing.
  const unreported = new Set(lessons.flatMap(({ file }) => draftIndexOf(project, file) ?? []))
  for (const { file, hasErrors } of unreported) {
    if (!hasErrors || lessons.some((lesson) => lesson.file === file)) continue
    const message = 'A fault in this file leaves open whether its folder is a draft.'
    diagnostics.push(error('draft', { file }, message, `Run \`showwork check ${file}\` to see it.`))
  }
  return diagnostics
}
