import type { Diagnostic } from '../../shared/diagnostic.ts'
import type { Input } from '../../shared/inputs.ts'
import type { BuiltLesson } from '../cache/state.ts'
import type { Project } from '../project.ts'
import { runsAfresh } from '../running/cache-use.ts'
import { solutionsKey } from '../solutions/setting.ts'
import { draftIndexOf } from '../sources/draft-folders.ts'
import type { BuildRequest } from './request.ts'

/** A key for those of the project's settings that a built lesson depends on. */
export function settingsKey(project: Project, file: string): string {
  const solutions = solutionsKey(project, file)
  return [project.defaultsKey, project.hasPlugins, solutions, draftIndexOf(project, file) !== undefined].join(' ')
}

/** A lesson before it has run: it has no inputs, diagnostics or page yet. */
export function blankLesson(project: Project, file: string, digest: string, draft = false): BuiltLesson {
  return { file, digest, key: settingsKey(project, file), inputs: [], draft, diagnostics: [] }
}

/** A built lesson's own file, and all that it is known to have used. */
export function inputsOf({ file, digest, inputs }: BuiltLesson): Input[] {
  return digest ? [['content', file, digest], ...inputs] : inputs
}

/** What makes a built lesson, or a task, out of date before its inputs are looked at. */
export function whatWasEdited(
  project: Project,
  { file, digest, key, used }: Pick<BuiltLesson, 'file' | 'digest' | 'key' | 'used'>,
): 'file' | 'settings' | undefined {
  if (digest !== project.fingerprints.of('content', file)) return 'file'
  const keys = Object.entries({ ...used?.keys, [file]: key })
  return keys.some(([each, before]) => before !== settingsKey(project, each)) ? 'settings' : undefined
}

/** Whether a lesson, its settings and its inputs are as they were when it was built. */
export function isUnchanged(project: Project, built: BuiltLesson): boolean {
  return !whatWasEdited(project, built) && !project.fingerprints.firstChanged(built.inputs)
}

/** The diagnostics of `lessons` and, once, those of the lessons that they import or quote. */
export function diagnosticsOf(lessons: BuiltLesson[]): Diagnostic[] {
  const all = lessons.flatMap(({ diagnostics }) => diagnostics)
  // Every lesson in a cycle has the same error, and so has every lesson that cites from a faulty file.
  const isShared = ({ code }: Diagnostic): boolean => code === 'import-cycle' || code === 'bibliography'
  const own = all.filter((each) => !isShared(each))
  const theirs = [...all.filter(isShared), ...lessons.flatMap(({ used }) => used?.diagnostics ?? [])]
  if (theirs.length === 0) return own
  const reported = new Set(own.map(keyOf))
  return [...withoutRepeats(theirs).filter((each) => !reported.has(keyOf(each))), ...own]
}

const keyOf = ({ severity, place, message }: Diagnostic): string => JSON.stringify([severity, place, message])

export function withoutRepeats(diagnostics: Diagnostic[]): Diagnostic[] {
  return [...new Map(diagnostics.map((each) => [keyOf(each), each])).values()]
}

/** What the last build saved of a lesson, if that would serve `request`. It may be stale. */
export function savedLesson(
  { state }: Project,
  file: string,
  { cache, drafts }: BuildRequest,
): BuiltLesson | undefined {
  const built = state.lessons[file]
  // The preview shows the solutions that a build's page lacks.
  if (!built || runsAfresh(cache) || (drafts && built.readings)) return undefined
  const serves = built.page
    ? cache === 'only' || !(built.untracked || built.used?.untracked)
    : built.draft && !drafts && built.diagnostics.length === 0
  return serves ? built : undefined
}
