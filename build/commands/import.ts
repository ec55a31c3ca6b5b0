import fs from 'node:fs'
import path from 'node:path'
import { destinationIn } from '../notebook/import/destination.ts'
import { readNotebook } from '../notebook/import/read-notebook.ts'
import { safeName } from '../notebook/import/safe-paths.ts'
import { toLesson } from '../notebook/import/to-lesson.ts'
import { writeImport } from '../notebook/import/write.ts'
import { Cache } from '../pipeline/cache/cache.ts'
import { Fingerprints } from '../pipeline/cache/fingerprints.ts'
import { PackageLists } from '../pipeline/cache/package-lists.ts'
import { refusePublishing } from '../pipeline/linking/assets.ts'
import { findLessons } from '../pipeline/sources/find-lessons.ts'
import { largestLesson } from '../pipeline/sources/lesson-text.ts'
import { CommandError, UsageError } from '../shared/command-error.ts'
import { error } from '../shared/diagnostic.ts'
import { statOf } from '../shared/paths.ts'
import { printable } from '../shared/printable.ts'
import { isUserError, UserError } from '../shared/user-error.ts'

const largestNotebook = 300_000_000

export async function importCommand(given: string): Promise<number> {
  const root = fs.realpathSync.native(process.cwd())
  try {
    const notebook = readNotebook(readBytes(given), given)
    const lessons = statOf(path.join(root, 'lessons'))?.isDirectory() ? findLessons(root) : []
    const destination = destinationIn(root, lessons, publishTest(root, lessons), path.resolve(given))
    const imported = await toLesson(notebook, safeName(path.parse(given).name, 'notebook'), destination)
    if (Buffer.byteLength(imported.text) > largestLesson) {
      const remedy = 'Clear its longest outputs in Jupyter, or split it.'
      throw new UserError(`The lesson from ${given} would be over 5 MB, which is the limit.`, remedy)
    }
    const written = writeImport(root, lessons, imported).map((file) => `Wrote ${file}`)
    const todos = imported.todos.map(({ line, message }) => `${imported.file}:${line}: ${message}`)
    const report = todos.length > 0 ? [...written, '', 'Left to do:', ...todos] : written
    process.stdout.write(`${report.map(printable).join('\n')}\n`)
    return 0
  } catch (thrown) {
    throw isUserError(thrown) ? new CommandError(error('notebook', undefined, thrown.message, thrown.remedy)) : thrown
  }
}

/** Tells whether a build would publish a file that a lesson links to. */
function publishTest(root: string, files: string[]): (file: string) => boolean {
  const project = { root, files, fingerprints: new Fingerprints(root, {}, new PackageLists(new Cache(root))) }
  return (file) => !refusePublishing(project, file, { file })
}

function readBytes(file: string): Buffer {
  const stats = statOf(file)
  if (!stats?.isFile()) throw new UsageError(`There is no notebook at "${file}".`)
  if (stats.size > largestNotebook)
    throw new UserError(`${file} is over 300 MB, which is the limit.`, 'Clear its outputs in Jupyter.')
  try {
    return fs.readFileSync(file)
  } catch (thrown) {
    throw new UserError(`${file} cannot be read (${(thrown as NodeJS.ErrnoException).code}).`, 'Check its permissions.')
  }
}
