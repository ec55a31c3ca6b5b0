import type { LessonChange } from '../snapshot/change.ts'
import { counted, tally } from './wording.ts'

/** What `showwork diff` found. Each format is a function of this alone. */
export interface Report {
  ref: string
  /** Unset in a repository that has no commit yet. */
  commit?: string
  /** The lessons whose snapshots in the working tree may be out of date. */
  outdated: string[]
  lessons: LessonChange[]
}

const mostNamed = 5

export function headline({ ref, commit, lessons }: Report): string {
  const named = commit?.startsWith(ref) ? ref.slice(0, 12) : ref
  const since = commit === undefined ? ' (there is no commit yet)' : ` since ${named}`
  if (lessons.length === 0) return `No results changed${since}.`
  const details = tally(lessons)
  return `${counted(lessons.length, 'lesson')} changed${since}${details && `: ${details}`}.`
}

export function outdatedNotice({ outdated }: Report): string | undefined {
  if (outdated.length === 0) return undefined
  return `The snapshots of ${listed(outdated)} may be out of date. Run "showwork build", then compare again.`
}

export function listed(names: string[]): string {
  const more = names.length > mostNamed ? ` and ${names.length - mostNamed} more` : ''
  return names.slice(0, mostNamed).join(', ') + more
}
