import { counted } from '../shared/counted.ts'
import type { LessonChange } from '../snapshot/change.ts'
import { tally } from './wording.ts'

/** What `showwork diff` found. Each format is a function of this alone. */
export interface Report {
  ref: string
  /** Unset in a repository that has no commit yet. */
  commit?: string
  /** Files whose snapshots in the working tree are out of date, and those of which only a run could tell. */
  outdated: { stale: string[]; unknown: string[] }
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

export function outdatedNotice({ outdated: { stale, unknown } }: Report): string | undefined {
  const findings = [
    stale.length > 0 && `are out of date for ${listed(stale)}`,
    unknown.length > 0 && `may be out of date for ${listed(unknown)}, which changed or never ran here`,
  ].filter(Boolean)
  if (findings.length === 0) return undefined
  return `The snapshots ${findings.join(', and ')}. Run "showwork build", then compare again.`
}

export function listed(names: string[]): string {
  const more = names.length > mostNamed ? ` and ${names.length - mostNamed} more` : ''
  return names.slice(0, mostNamed).join(', ') + more
}
