import type { Input } from '../../shared/inputs.ts'
import type { MadeLesson } from '../cache/state.ts'
import { heldBackBy } from '../draft-folders.ts'
import type { Project } from '../project.ts'
import type { Request } from './request.ts'

/** A key for those of the project's settings that a built lesson depends on. */
export function settingsKey(project: Project, file: string): string {
  return [...Object.values(project.defaults), project.hasPlugins, heldBackBy(project, file) !== undefined].join(' ')
}

/** A lesson before it has run: it has no inputs, diagnostics or page yet. */
export function blankLesson(project: Project, file: string, digest: string, draft = false): MadeLesson {
  return { file, digest, key: settingsKey(project, file), inputs: [], draft, diagnostics: [] }
}

/** A built lesson's own file, and all that it is known to have used. */
export function inputsOf({ file, digest, inputs }: MadeLesson): Input[] {
  return digest ? [['content', file, digest], ...inputs] : inputs
}

/** Whether a lesson, its settings and its inputs are as they were when it was built. */
export function isUnchanged(project: Project, made: MadeLesson): boolean {
  return (
    made.digest !== '' &&
    made.key === settingsKey(project, made.file) &&
    !project.fingerprints.firstChanged(inputsOf(made))
  )
}

/** What the last build saved of a lesson, if that would serve `request`. It may be stale. */
export function savedLesson({ state }: Project, file: string, { cache, drafts }: Request): MadeLesson | undefined {
  const made = state.lessons[file]
  if (!made || cache === 'ignore') return undefined
  const serves = made.page
    ? cache === 'only' || !made.untracked
    : made.draft && !drafts && made.diagnostics.length === 0
  return serves ? made : undefined
}
