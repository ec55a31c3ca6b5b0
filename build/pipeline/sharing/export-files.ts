// The files that hold exported values: a folder for each lesson, beside the cache's entries.
import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { type Exports, type ExportTarget, hexOf, isStored } from '../../executor/sharing.ts'
import type { Lesson } from '../../lesson/lesson.ts'
import { digest } from '../../shared/digest.ts'
import { projectPath, statOf } from '../../shared/paths.ts'
import type { Project } from '../project.ts'
import { importedFiles } from './import-paths.ts'

const bucket = 'exports'
/** Another command, such as a second shard, may be about to read a file that is this new. */
const graceMilliseconds = 10 * 60_000

let temporary: string | undefined

/** A folder that is removed as the command ends. */
export function temporaryFolder(): string {
  if (temporary) return temporary
  const made = fs.mkdtempSync(path.join(os.tmpdir(), 'showwork-'))
  process.once('exit', () => remove(made))
  temporary = made
  return made
}

export function exportFolder({ cache, root }: Project, file: string): string {
  if (cache.isWritable(bucket)) return path.join(cache.folder, bucket, hexOf(digest(file)))
  return path.join(temporaryFolder(), hexOf(digest(path.join(root, file))))
}

export const mayExport = (code: string): boolean => /\bexport\b/.test(code)

/** Unset if the lesson exports nothing. */
export function exportTargetOf(project: Project, { file, cells }: Lesson): ExportTarget | undefined {
  if (!cells.some(({ code, run }) => run !== undefined && mayExport(code))) return undefined
  return { folder: exportFolder(project, file), isImported: importedFiles(project).has(file) }
}

const filesOf = (exports: Exports = {}): string[] =>
  Object.values(exports).flatMap((each) => (isStored(each) ? each.file.name : []))

/** Whether a value was left out, as too large to keep for no importer. */
export const hasUnkept = (exports: Exports = {}): boolean =>
  Object.values(exports).some((each) => !isStored(each) && !each.refusal)

/** Why a run's exports will not do. The files of a run in this command are `trusted` for as long as they exist. */
export function whyUnusable(project: Project, file: string, exports: Exports, trusted: boolean): string | undefined {
  if (hasUnkept(exports) && importedFiles(project).has(file)) return 'a lesson now imports it'
  const folder = exportFolder(project, file)
  const isIntact = (wanted: string): boolean => {
    const stored = path.join(folder, wanted)
    return trusted
      ? !!statOf(stored)
      : hexOf(project.fingerprints.of('content', projectPath(project.root, stored))) === wanted
  }
  return filesOf(exports).every(isIntact) ? undefined : 'its exports are missing from the cache, or damaged'
}

/** Removes a lesson's files but for those of `kept`. With `sparesNew`, those that may be another command's stay too. */
export function removeOldExports(
  project: Project,
  file: string,
  kept: (Exports | undefined)[],
  sparesNew = false,
): void {
  const folder = exportFolder(project, file)
  const wanted = new Set(kept.flatMap((exports) => filesOf(exports)).map((each) => path.join(folder, each)))
  const isNew = (stored: string): boolean => Date.now() - (statOf(stored)?.mtimeMs ?? 0) < graceMilliseconds
  for (const stored of entriesOf(folder)) if (!wanted.has(stored) && !(sparesNew && isNew(stored))) remove(stored)
}

/** Leaves only the latest exports of `files`. */
export function pruneExports(project: Project, files: string[], latest: (file: string) => Exports | undefined): void {
  const folders = entriesOf(path.join(project.cache.folder, bucket))
  if (folders.length === 0) return
  const owners = new Map(files.map((file) => [exportFolder(project, file), file]))
  for (const folder of folders) {
    const file = owners.get(folder)
    if (file) removeOldExports(project, file, [latest(file)])
    else remove(folder)
  }
}

function entriesOf(folder: string): string[] {
  return statOf(folder)?.isDirectory() ? fs.readdirSync(folder).map((name) => path.join(folder, name)) : []
}

function remove(file: string): void {
  try {
    fs.rmSync(file, { recursive: true, force: true })
  } catch {
    // It is in use, and a later build will remove it.
  }
}
