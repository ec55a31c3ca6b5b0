import type { CellResult } from '../executor/recording.ts'
import { withResults } from '../join/cells.ts'
import type { Project } from '../pipeline/project.ts'
import type { Finished } from '../pipeline/scheduler/request.ts'
import { differingFiles } from '../pipeline/writer/destination.ts'
import { findObstacle } from '../pipeline/writer/obstacles.ts'
import { readOrdinaryFile } from '../pipeline/writer/read-file.ts'
import { snapshotDestination } from '../pipeline/writer/snapshots.ts'
import { changesBetween } from '../review/changes.ts'
import { changeText } from '../review/text.ts'
import { type Diagnostic, error, type Place } from '../shared/diagnostic.ts'
import type { LessonChange } from '../snapshot/change.ts'
import { ownerOf, type SnapshotFile } from '../snapshot/snapshot.ts'
import type { SiteFile } from '../theme/site.ts'
import { nodeRemedy } from './node-version.ts'

export interface SnapshotCheck {
  /** One for each lesson, present or gone, whose snapshot a build would change. */
  outdated: Diagnostic[]
  /** Whether another version of Node may be the cause, so that building again would not help. */
  blamesNode: boolean
  /** Files that Showwork did not write, and that would stop that build. */
  obstacles: Diagnostic[]
}

/** How one lesson's files differ. Each of `findings` is a sentence. */
interface Difference {
  findings: string[]
  before: SnapshotFile[]
  after: SnapshotFile[]
}

/** Compares `snapshots/` with the files that a build would put there. `unbuilt` are lessons that have no results here. */
export async function checkSnapshots(
  project: Project,
  files: SiteFile[],
  finished: Finished[],
  unbuilt: string[],
): Promise<SnapshotCheck> {
  const { root } = project
  const destination = snapshotDestination(project, files, unbuilt)
  const obstacles: Diagnostic[] = []
  const differences = new Map<string, Difference>()
  const idOf = (path: string): string => ownerOf(path.normalize())?.id ?? path

  function note(path: string, finding: string): void {
    const difference = differences.get(idOf(path)) ?? { findings: [], before: [], after: [] }
    difference.findings.push(`\`snapshots/${path}\` ${finding}.`)
    differences.set(idOf(path), difference)
  }
  for (const { file, existing } of differingFiles(destination)) {
    const obstacle = findObstacle(destination, file, existing, root)
    if (obstacle) obstacles.push(obstacle)
    else note(file.path, existing ? 'is out of date' : 'is missing')
  }
  for (const path of destination.obsolete) note(path, 'is orphaned: no lesson gives it any more')

  for (const { path, content } of files) differences.get(idOf(path))?.after.push({ path, content: String(content()) })
  for (const path of [...files.map((file) => file.path), ...destination.obsolete]) {
    const before = differences.get(idOf(path))?.before
    const stored = before && readOrdinaryFile(`${destination.folder}/${path}`)
    if (stored) before.push({ path, content: stored.toString() })
  }

  const byId = new Map(finished.map((each) => [each.lesson.id, each]))
  const remedies = [...differences.values()].map(({ before, after }) => nodeRemedy(root, before, after))
  const outdated = await Promise.all(
    [...differences].map(([id, difference], at) => explain(difference, byId.get(id), remedies[at])),
  )
  return { outdated, obstacles, blamesNode: remedies.some(Boolean) }
}

async function explain(
  { findings, before, after }: Difference,
  finished: Finished | undefined,
  nodeAdvice: string | undefined,
): Promise<Diagnostic> {
  const [change] = await changesBetween(before, after, () => finished?.lesson)
  const place = finished ? placeOf(change, finished) : { file: `snapshots/${before[0]?.path}` }
  const lines = [...findings, ...(change ? [changeText(change, false)] : [])]
  const cached = change && finished ? cachedCellsDownTo(place, finished) : []
  const differs = error(
    'snapshot-differs',
    place,
    lines.join('\n'),
    nodeAdvice ?? (cached.length > 0 ? renew : rebuild),
  )
  const notes = cached.map((fence) => ({
    message: 'this cached cell, which `check` ran afresh, may be the cause',
    place: fence,
  }))
  return notes.length > 0 ? { ...differs, notes } : differs
}

const rebuild = 'If this is right, run `showwork build` and commit `snapshots/`.'
const renew =
  'If this is right, run `showwork build --no-cache`, which runs cached cells too, and commit `snapshots/`. If a cached cell gives other results each time, save what it fetches as a data file, or give the cells that show them `volatile: true`.'

function cachedCellsDownTo({ line = 1 }: Place, { lesson }: Finished): Place[] {
  return lesson.cells.flatMap(({ run, options, fence }) =>
    run !== undefined && options.cache && fence.line <= line ? fence : [],
  )
}

/** The first cell that is known to have a changed result, or else the first changed sentence, or the top. */
function placeOf(change: LessonChange | undefined, { lesson, results }: Finished): Place {
  const keys = new Set(change?.values.map(({ key }) => key.split(':')[0]))
  const figures = new Set(change?.figures.map(({ name }) => name))
  const claims = new Set(change?.claims.map(({ text }) => text))
  const changedLines = change?.outputs.flatMap(({ lines }) => lines) ?? []
  const lines = new Set(changedLines.filter(({ mark }) => mark === '+').map(({ text }) => text))
  const isChanged = ({ values, claims: made, outputs }: CellResult): boolean =>
    values.some(({ key }) => keys.has(key)) ||
    made.some(({ text }) => claims.has(text)) ||
    outputs.some((output) =>
      output.kind === 'figure'
        ? figures.has(output.name)
        : 'text' in output && output.text.split('\n').some((line) => lines.has(line)),
    )
  const cell = withResults(lesson, results.recording).find(({ result }) => result && isChanged(result))
  return cell?.fence ?? { file: lesson.file, line: change?.sentences[0]?.line ?? 1, column: 1 }
}
