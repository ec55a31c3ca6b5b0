// What the cache keeps of a lesson's run, and when that can be used.
import path from 'node:path'
import type { Run } from '../../executor/program.ts'
import type { Lesson } from '../../lesson/lesson.ts'
import { digest } from '../../shared/digest.ts'
import type { Input } from '../../shared/inputs.ts'
import { Cache } from '../cache/cache.ts'
import type { Project } from '../project.ts'
import { whyUnusable } from '../sharing/export-files.ts'
import type { Imports } from '../sharing/imports.ts'
import type { CacheUse } from './cache-use.ts'
import { allProgramsOf, keyOf, type Program } from './programs.ts'
import type { WhyUncached } from './why-uncached.ts'

/** All that a run depends on and that is known before it. */
export interface RunKeys {
  code: string
  limits: string
  /** From `Imports.digests`. */
  imported?: Record<string, string>
}

/** A lesson that is ready to run. */
export interface RunPlan {
  lesson: Lesson
  programs: Program[]
  imports?: Imports
  keys: RunKeys
}

/** It holds no path of this machine, so it serves any checkout. */
export interface RunEntry extends RunKeys {
  inputs: Input[]
  untracked?: WhyUncached
  /** One for each program. */
  runs: Run[]
}

export function planOf(lesson: Lesson, imports?: Imports): RunPlan {
  const { timeout, memory } = lesson.settings
  const programs = allProgramsOf(lesson)
  const keys = {
    code: digest(programs.map(keyOf).join()),
    limits: `${timeout} ${memory}`,
    imported: imports?.digests(),
  }
  return { lesson, programs, imports, keys }
}

/** The last entry that was stored, however stale. */
export function storedEntry({ cache }: Project, file: string): RunEntry | undefined {
  return cache.read<RunEntry>(Cache.nameOf('runs', file))
}

/** The lesson's entry if it can be used, or else the reason why not. */
export function cachedEntry(project: Project, plan: RunPlan, cache: CacheUse): RunEntry | string {
  if (!project.cache.has(Cache.nameOf('runs', plan.lesson.file))) return 'not cached'
  const entry = storedEntry(project, plan.lesson.file)
  if (!entry) return 'cached by another version of Showwork or Node, or damaged'
  const untracked = entry.untracked && cache !== 'only' ? `it ${entry.untracked.text}` : undefined
  return whyStale(project, plan, entry, 'cache') ?? untracked ?? entry
}

export function whyStale(
  project: Project,
  { lesson, keys }: RunPlan,
  entry: RunEntry,
  source: 'cache' | 'this command',
): string | undefined {
  if (entry.code !== keys.code) return 'its cells changed'
  if (entry.limits !== keys.limits) return 'its limits changed'
  const imported = Object.keys({ ...entry.imported, ...keys.imported })
  const value = imported.find((each) => entry.imported?.[each] !== keys.imported?.[each])
  if (value) return `${value} changed`
  const changed = project.fingerprints.firstChanged(entry.inputs)
  if (changed) return describeChange(changed, lesson)
  const exports = entry.runs[0]?.exports
  return exports && whyUnusable(project, lesson.file, exports, source === 'this command')
}

function describeChange([kind, name, before]: Input, { file }: Lesson): string {
  if (kind === 'env') return name === '*' ? 'the environment changed' : `$${name} changed`
  if (kind === 'packages') return 'a package changed'
  if (kind === 'process') return `process.${name} changed`
  const folder = `${path.posix.dirname(file)}/`
  return `${name.startsWith(folder) ? name.slice(folder.length) : name} ${before === 'missing' ? 'appeared' : 'changed'}`
}
