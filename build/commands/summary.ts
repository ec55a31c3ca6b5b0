import type { BuildResult } from '../pipeline/result.ts'
import { counted } from '../shared/counted.ts'
import { printable } from '../shared/printable.ts'
import { duration, errorCount } from './terminal.ts'

const mostRunsListed = 12

/** What ran and why, what is published beside the pages, and what changed. */
export function summarise(result: BuildResult): string {
  const { ran, reused, written, removed } = result
  if (!result.ok) return `The build failed with ${errorCount(result.diagnostics)}. Nothing was written.\n`

  const slowestFirst = Object.entries(result.runs).sort(([, a], [, b]) => b.seconds - a.seconds)
  // A lesson that defeats the cache is always named, since that is how its author finds out.
  const listed = slowestFirst.filter(([file], rank) => rank < mostRunsListed || result.uncached[file])
  const changes = [written > 0 && `${counted(written, 'file')} written`, removed > 0 && `${removed} removed`]
  const lines = [
    ...listed.map(([file, run]) => ranLine(file, run, result.uncached[file])),
    ...(listed.length < ran.length ? [`Ran ${ran.length - listed.length} more`] : []),
    ...slowestFirst.flatMap(([file, { slowCells = [] }]) => slowCells.map((cell) => cacheHint(file, cell))),
    ...(ran.length > 1 ? retirements(result.retired) : []),
    ...Object.entries(result.published).flatMap(([file, files]) =>
      files.length > 0 ? [`Published for ${file} to run in the browser: ${files.join(', ')}`] : [],
    ),
    `Built ${counted(ran.length + reused.length, 'lesson')} in ${duration(result.seconds)}: ${ran.length} ran, ${reused.length} reused; ${changes.filter(Boolean).join(', ') || 'no file changed'}.`,
  ]
  return `${lines.map(printable).join('\n')}\n`
}

/** `uncached` is why the lesson runs on every build, which is said in place of the run's own reason. */
export function ranLine(
  file: string,
  { reason, seconds, restored }: BuildResult['runs'][string],
  uncached?: string,
): string {
  const skipping = restored ? ` (${counted(restored, 'cached cell')} skipped)` : ''
  const why = uncached ? `, as on every build: it ${uncached}` : `: ${reason}`
  return `Ran ${file} in ${duration(seconds)}${skipping}${why}`
}

export function cacheHint(file: string, { line, seconds }: { line: number; seconds: number }): string {
  return `The cell at ${file}:${line} took ${duration(seconds)}. With \`//| cache: true\`, edits below it would not run it again.`
}

/** A new process costs more than an everyday lesson, so a build that needs many says why. */
function retirements(retired: BuildResult['retired']): string[] {
  const entries = Object.entries(retired)
  return [...new Set(Object.values(retired))].map((reason) => {
    const [first, ...others] = entries.flatMap(([file, each]) => (each === reason ? file : []))
    const lessons = others.length > 0 ? `${first} and ${others.length} more: each` : `${first}: it`
    return `Retired a runner process after ${lessons} ${reason}`
  })
}
