import type { Project } from './project.ts'

/** Stands for all that a made lesson depends on, but for what its cells used. */
export function lessonKey({ defaults, pluginsKey }: Project, sourceDigest: string): string {
  return `${sourceDigest} ${Object.values(defaults).join(' ')} ${pluginsKey}`
}
