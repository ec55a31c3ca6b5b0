import { CommandError } from '../shared/command-error.ts'
import { type Diagnostic, error } from '../shared/diagnostic.ts'
import { type Input, isFileInput } from '../shared/inputs.ts'
import type { MadeLesson } from './cache/state.ts'
import { isIndex } from './draft-folders.ts'
import { findLessons } from './find-lessons.ts'
import { inputsOf } from './lesson-key.ts'
import type { Outcome } from './make-lesson.ts'
import { fingerprintWrittenFiles, markOvertakenRuns } from './opaque-runs.ts'
import type { Project } from './project.ts'
import type { RecentRun, RecentRuns } from './stages/run.ts'

/** Thrown when work was done from a file that has since changed. `untilConfirmed` then does the work again. */
export class FileChanged extends Error {
  readonly file: string
  /** The lesson that used it. */
  readonly user: string | undefined

  constructor(file: string, user?: string) {
    super(`${file} has changed`)
    this.file = file
    this.user = user
  }
}

const wrote = (run: RecentRun | undefined): boolean => run?.usages.some(({ writes }) => writes) ?? false

/** How often one lesson or file may set work back, beyond once for each lesson that writes: those can form a chain. */
const mostChanges = 4

/** Looks again at all that `lessons` and the project were made from, and at `more`. */
export function confirm(project: Project, lessons: MadeLesson[], more: Input[] = []): void {
  const now = project.fingerprints.afresh()
  function check(inputs: Input[], user?: string): void {
    const changed = now.firstChanged(inputs)
    if (!changed) return
    const [, file] = isFileInput(changed) ? changed : (now.firstChanged(now.packages.unpack([changed])) ?? changed)
    throw new FileChanged(file, user === file ? undefined : user)
  }
  for (const made of lessons) {
    const scratch = new Set(made.scratch)
    check(
      inputsOf(made).filter(([, name]) => !scratch.has(name)),
      made.file,
    )
  }
  // An index may hold back lessons of this shard, though it belongs to another.
  const indexes = project.files.filter(isIndex).map((file) => project.fingerprints.input('content', file))
  check([...project.configInputs, ...indexes, ...more])
  if (findLessons(project.root).join() !== project.files.join()) throw new FileChanged('lessons')
}

/** The same for lessons that have just been made. It costs nothing if none has run. */
export function confirmOutcomes(project: Project, outcomes: Outcome[], recent: RecentRuns): void {
  const ran = outcomes.flatMap(({ made, ran }) => (ran ? made.file : []))
  if (ran.length === 0) return
  const writer = ran.find((file) => wrote(recent.get(file)))
  const hasOvertaken = writer !== undefined && markOvertakenRuns(project, recent)
  confirm(
    project,
    outcomes.map(({ made }) => made),
  )
  // Which files plugins read is not known, so pages are rendered again after any lesson has written.
  if (writer && (hasOvertaken || project.hasPlugins)) throw new FileChanged(writer)
}

/** Does `work` on the project as it is now, and again for as long as it throws `FileChanged`. */
export async function untilConfirmed<Result>(
  open: () => Promise<Project>,
  work: (project: Project, recent: RecentRuns) => Promise<Result>,
): Promise<Result> {
  const recent: RecentRuns = new Map()
  const changes = new Map<string, number>()
  for (;;) {
    try {
      const project = await open()
      fingerprintWrittenFiles(project)
      return await work(project, recent)
    } catch (thrown) {
      if (!(thrown instanceof FileChanged)) throw thrown
      const count = (changes.get(thrown.user ?? thrown.file) ?? 0) + 1
      changes.set(thrown.user ?? thrown.file, count)
      const writers = [...recent.values()].filter(wrote).length
      if (count > mostChanges + writers) throw new CommandError(keepsChanging(thrown))
    }
  }
}

export function keepsChanging({ file, user }: Pick<FileChanged, 'file' | 'user'>): Diagnostic {
  return error(
    'input-keeps-changing',
    { file: user ?? file },
    `\`${file}\` keeps changing${user ? ', and this lesson reads it' : ''}, so the results cannot be confirmed.`,
    'Wait for whatever writes it to finish, or read a copy. If lessons write it, let only one do so.',
  )
}
