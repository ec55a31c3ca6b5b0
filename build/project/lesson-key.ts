import type { MadeLesson } from './cache/state.ts'
import type { Project } from './project.ts'

/** Stands for all that a made lesson depends on, but for what its cells used. */
export function lessonKey({ defaults, pluginsKey }: Project, sourceDigest: string): string {
  return `${sourceDigest} ${Object.values(defaults).join(' ')} ${pluginsKey}`
}

/** Whether a lesson, and all that it is known to have used, is as it was when it was made. */
export function isUnchanged(
  project: Project,
  { file, key, inputs }: Pick<MadeLesson, 'file' | 'key' | 'inputs'>,
): boolean {
  const { fingerprints, pluginsKey } = project
  if (pluginsKey === undefined || key !== lessonKey(project, fingerprints.of('content', file))) return false
  return !fingerprints.firstChanged(inputs)
}
