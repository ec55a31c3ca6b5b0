// A page for a lesson that is still running, or has failed: its current prose, with the latest results that there are.
import { asWritten } from '../lesson/homework/solutions.ts'
import type { Lesson } from '../lesson/lesson.ts'
import { keyTarget } from '../lesson/link-paths.ts'
import type { BuiltPage, LessonOutput } from '../pipeline/cache/state.ts'
import type { Project } from '../pipeline/project.ts'
import { importedFile, possibleSpecifiers } from '../pipeline/sharing/import-paths.ts'
import type { OtherLessons } from '../pipeline/sharing/shared-lessons.ts'
import { join } from '../pipeline/stages/join.ts'
import { type ReadLesson, readLesson } from '../pipeline/stages/read.ts'
import { renderPage } from '../pipeline/stages/render.ts'
import { storedRecording } from '../pipeline/stages/run.ts'
import { digest } from '../shared/digest.ts'
import { figuresIn, keysIn, type LatestResults } from './latest-results.ts'
import type { Renewed } from './page-state.ts'

export interface InterimPage {
  page: BuiltPage
  output: LessonOutput
  renewed: Renewed
}

/** Reads a lesson and, if none of its results are known yet, takes those in the cache. */
export async function recall(project: Project, file: string, results: LatestResults): Promise<ReadLesson> {
  const read = await readLesson(project, file)
  const recording = results.isEmpty && storedRecording(project, file)
  if (recording && read.lesson) results.reset(read.lesson, recording)
  return read
}

/** A lesson waits for its imports before it runs, and for those that it only quotes once its own results are stored. */
export function followWait(project: Project, lesson: Lesson, results: LatestResults, awaited: string[]): void {
  if (awaited.length === 0) return
  const specifiers = lesson.cells.flatMap(({ code }) => possibleSpecifiers(code))
  const awaitsImport = specifiers.some((each) => awaited.includes(importedFile(project, lesson.file, each)))
  const recording = !awaitsImport && storedRecording(project, lesson.file)
  if (recording) results.reset(lesson, recording, true)
  else results.outdate()
}

/** Its diagnostics are dropped, since most would be about results that are yet to come. */
export async function renderInterim(
  project: Project,
  read: Lesson,
  results: LatestResults,
  outdatedLessons: string[],
): Promise<InterimPage> {
  const lesson = asWritten(read)
  const { recording, renewed } = results.recordingFor(lesson)
  const { joined } = await join(project, lesson, recording, lastResultsIn(project))
  // A published page has a private lesson's values as plain text, which could not be faded.
  for (const [{ within }, quote] of joined.quotes) quote.within = within
  const { article, summary } = await renderPage(project, joined)
  if (lesson.settings.interactive) {
    article.html += (await import('../pipeline/interactive/publish.ts')).idleManifest(lesson)
    article.features.push('interactive')
  }
  const figures = [...joined.figures.values()].map(({ name, svg, label }) => ({ name, svg, label }))
  const output: LessonOutput = { summary, article, figures, siteFiles: {}, snapshots: {} }
  const page: BuiltPage = {
    summary,
    digest: digest(JSON.stringify([summary, article])),
    features: article.features,
    assets: joined.assets,
    figures: figures.map(({ name }) => name),
    siteFiles: [],
    snapshots: [],
    isInterim: true,
  }
  const fresh = recording.cells.filter((_, run) => renewed.has(run))
  const quotedKeys = [...joined.quoted.values()].flatMap(({ key }) => {
    const { file } = keyTarget(lesson, key)
    return file !== undefined && !outdatedLessons.includes(file) ? key : []
  })
  return {
    page,
    output,
    renewed: {
      cells: lesson.cells.flatMap(({ run }, position) => (run === undefined || renewed.has(run) ? position : [])),
      keys: [...fresh.flatMap(keysIn), ...quotedKeys],
      figures: fresh.flatMap(figuresIn),
    },
  }
}

/** Answers at once for a quoted lesson, with what the cache has. */
function lastResultsIn(project: Project): OtherLessons {
  return async (file) => {
    const { lesson } = await readLesson(project, file)
    const recording = storedRecording(project, file)
    const results = recording && { recording, diagnostics: [], inputs: [] }
    const status = lesson && results ? 'ok' : 'unknown'
    return { file, lesson, status, results, diagnostics: [], inputs: [], ranFirst: [], onlyRead: [] }
  }
}
