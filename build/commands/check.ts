import path from 'node:path'
import { checkLessons } from '../check/check.ts'
import { replay } from '../check/seeds/replay.ts'
import { trialErrors, trialText } from '../check/seeds/report.ts'
import { type Trial, trySeeds } from '../check/seeds/try-seeds.ts'
import { outFolder } from '../pipeline/out-folder.ts'
import type { Project } from '../pipeline/project.ts'
import { Scheduler } from '../pipeline/scheduler/scheduler.ts'
import { shareOf } from '../pipeline/shard.ts'
import { changesText } from '../review/text.ts'
import { UsageError } from '../shared/command-error.ts'
import { type Diagnostic, hasErrors } from '../shared/diagnostic.ts'
import { nearest } from '../shared/nearest.ts'
import { projectPath } from '../shared/paths.ts'
import { shard, text, wholeNumber } from './options.ts'
import { withProgress } from './progress.ts'
import { counted, duration, printDiagnostics, usesColour } from './terminal.ts'

const mostSeeds = 100_000

interface Task {
  project: Project
  files: string[]
  scheduler: Scheduler
  quiet: boolean
}

export async function checkCommand(names: string[], flags: Record<string, unknown>): Promise<number> {
  const seeds = wholeNumber('--seeds', flags.seeds, 1, mostSeeds)
  const seed = wholeNumber('--seed', flags.seed, 1, mostSeeds)
  if (seeds && seed)
    throw new UsageError('Give --seeds N to try several seeds, or --seed K to replay one, but not both.')
  const share = shard(flags.shard)
  const scheduler = new Scheduler(process.cwd(), { jobs: wholeNumber('--jobs', flags.jobs) })
  return await scheduler.retrying((project) => {
    const task = { project, files: shareOf(named(project, names), share), scheduler, quiet: Boolean(flags.quiet) }
    return seed ? replaySeed(task, seed) : checkAll(task, outFolder(project.root, text('--out', flags.out)), seeds)
  })
}

/** The lessons that the names mean, each a file or a folder. No name means all. */
function named({ root, files }: Project, names: string[]): string[] {
  const chosen = new Set(
    names.flatMap((name) => {
      const wanted = projectPath(root, path.resolve(String(name))).normalize()
      const found = files.filter((file) => wanted === '.' || `${file.normalize()}/`.startsWith(`${wanted}/`))
      if (found.length > 0) return found
      const near = nearest(wanted, files)
      throw new UsageError(`There is no lesson at "${name}".${near ? ` Did you mean "${near}"?` : ''}`)
    }),
  )
  return names.length > 0 ? files.filter((file) => chosen.has(file)) : files
}

async function checkAll(
  { project, files, scheduler, quiet }: Task,
  out: string,
  seeds: number | undefined,
): Promise<number> {
  const start = performance.now()
  const { diagnostics, outdated, blamesNode, finished } = await withProgress(quiet, (onProgress) =>
    checkLessons(project, files, scheduler, out, onProgress),
  )
  await printDiagnostics(diagnostics, process.stdout)

  let trials: Trial[] = []
  if (seeds) {
    const runners = await scheduler.runners(project)
    trials = await withProgress(quiet, (onProgress) => trySeeds(project, finished, runners, seeds, onProgress))
    if (!quiet) for (const trial of trials) process.stdout.write(`${trialText(trial)}\n\n`)
  }
  const rest = [...trials.flatMap(trialErrors), ...outdated]
  await printDiagnostics(rest, process.stdout)

  if (hasErrors([...diagnostics, ...rest])) {
    const update = outdated.length > 0 && !blamesNode ? 'To update the snapshots, run:\n\n  showwork build\n' : ''
    process.stderr.write(`The check failed with ${errorCount([...diagnostics, ...rest])}.\n${update}`)
    return 1
  }
  const luck = seeds && trials.length === 0 ? ' None draws random numbers, so other seeds change nothing.' : ''
  const held = seeds && trials.length > 0 ? ` Every claim held with ${counted(seeds, 'other seed')}.` : ''
  const time = duration((performance.now() - start) / 1000)
  const summary = `Checked ${counted(finished.length, 'lesson')} in ${time}: no type errors, and the snapshots are up to date.`
  if (!quiet) process.stdout.write(`${summary}${luck}${held}\n`)
  return 0
}

async function replaySeed({ project, files, scheduler, quiet }: Task, seed: number): Promise<number> {
  const runners = await scheduler.runners(project)
  const replays = await Promise.all(files.map((file) => replay(project, file, runners, seed)))
  const changes = replays.flatMap(({ change }) => change ?? [])
  const diagnostics = replays.flatMap((each) => each.diagnostics)
  const report = changesText(changes, usesColour(process.stdout))
  if (!quiet)
    process.stdout.write(
      report ? `As written → with seed ${seed}\n\n${report}\n\n` : `Seed ${seed} changes no value or output.\n`,
    )
  await printDiagnostics(diagnostics, process.stdout)
  if (!hasErrors(diagnostics)) return 0
  process.stderr.write(`Seed ${seed} gives ${errorCount(diagnostics)}.\n`)
  return 1
}

function errorCount(diagnostics: Diagnostic[]): string {
  return counted(diagnostics.filter(({ severity }) => severity === 'error').length, 'error')
}
