import { checkLessons } from '../check/check.ts'
import { Reruns } from '../check/reruns.ts'
import { replay } from '../check/seeds/replay.ts'
import { trialErrors, trialText } from '../check/seeds/report.ts'
import { type Trial, trySeeds } from '../check/seeds/try-seeds.ts'
import type { Project } from '../pipeline/project.ts'
import { Batch } from '../pipeline/scheduler/batch.ts'
import { withoutRepeats } from '../pipeline/scheduler/lesson-inputs.ts'
import { lessonsOfShard } from '../pipeline/sources/shard.ts'
import { outFolder } from '../pipeline/writer/out-folder.ts'
import { changesText } from '../review/text.ts'
import { UsageError } from '../shared/command-error.ts'
import { counted } from '../shared/counted.ts'
import { hasErrors } from '../shared/diagnostic.ts'
import { lessonsAt } from './lesson-names.ts'
import { shard, text, wholeNumber } from './options.ts'
import { withProgress } from './progress.ts'
import { duration, errorCount, printDiagnostics, usesColour } from './terminal.ts'

const mostSeeds = 100_000

interface Task {
  project: Project
  files: string[]
  batch: Batch
  quiet: boolean
}

export async function checkCommand(names: string[], flags: Record<string, unknown>): Promise<number> {
  const seeds = wholeNumber('--seeds', flags.seeds, 1, mostSeeds)
  const seed = wholeNumber('--seed', flags.seed, 1, mostSeeds)
  if (seeds && seed)
    throw new UsageError('Give --seeds N to try several seeds, or --seed K to replay one, but not both.')
  const share = shard(flags.shard)
  const batch = new Batch(process.cwd(), { jobs: wholeNumber('--jobs', flags.jobs) })
  return await batch.retrying((project) => {
    const named = new Set(names.flatMap((name) => lessonsAt(project, String(name), true)))
    const files = project.files.filter((file) => names.length === 0 || named.has(file))
    const task = { project, files: lessonsOfShard(files, share), batch, quiet: Boolean(flags.quiet) }
    return seed ? replaySeed(task, seed) : checkAll(task, outFolder(project.root, text('--out', flags.out)), seeds)
  })
}

async function checkAll({ project, files, batch, quiet }: Task, out: string, seeds?: number): Promise<number> {
  const start = performance.now()
  const { diagnostics, outdated, blamesNode, finished, withInputs } = await withProgress(quiet, (listeners) =>
    checkLessons(project, files, batch, out, listeners),
  )
  await printDiagnostics(diagnostics, process.stdout)

  const reruns = new Reruns(project, await batch.runners(project))
  const ends =
    withInputs.length > 0
      ? await (await import('./check-inputs.ts')).checkInputs(project, withInputs, reruns, quiet)
      : undefined
  let trials: Trial[] = []
  if (seeds) {
    trials = await withProgress(quiet, ({ onProgress }) => trySeeds(finished, reruns, seeds, onProgress))
    if (!quiet) for (const trial of trials) process.stdout.write(`${trialText(trial)}\n\n`)
  }
  const rest = [...(ends?.diagnostics ?? []), ...trials.flatMap(trialErrors), ...outdated]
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
  if (!quiet) process.stdout.write(`${summary}${ends?.summary ?? ''}${luck}${held}\n`)
  return 0
}

async function replaySeed({ project, files, batch, quiet }: Task, seed: number): Promise<number> {
  const reruns = new Reruns(project, await batch.runners(project))
  const replays = await Promise.all(files.map((file) => replay(project, file, reruns, seed)))
  const changes = replays.flatMap(({ change }) => change ?? [])
  // Importers of one lesson all have its errors.
  const diagnostics = withoutRepeats(replays.flatMap((each) => each.diagnostics))
  const report = changesText(changes, usesColour(process.stdout))
  const unchanged = `Seed ${seed} changes no value or output.\n`
  if (!quiet) process.stdout.write(report ? `As written → with seed ${seed}\n\n${report}\n\n` : unchanged)
  await printDiagnostics(diagnostics, process.stdout)
  if (!hasErrors(diagnostics)) return 0
  process.stderr.write(`Seed ${seed} gives ${errorCount(diagnostics)}.\n`)
  return 1
}
