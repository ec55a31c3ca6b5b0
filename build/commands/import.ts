import fs from 'node:fs'
import path from 'node:path'
import { destinationIn } from '../notebook/import/destination.ts'
import { safeName } from '../notebook/import/files.ts'
import { readNotebook } from '../notebook/import/read-notebook.ts'
import { type Imported, toLesson } from '../notebook/import/to-lesson.ts'
import { writeImport } from '../notebook/import/write.ts'
import { largestLesson } from '../pipeline/stages/read.ts'
import { CommandError, UsageError } from '../shared/command-error.ts'
import { error } from '../shared/diagnostic.ts'
import { statOf } from '../shared/paths.ts'
import { printable } from '../shared/printable.ts'
import { isUserError, UserError } from '../shared/user-error.ts'

const largestNotebook = 300_000_000

export async function importCommand(given: string): Promise<number> {
  const root = fs.realpathSync.native(process.cwd())
  try {
    const imported = await convert(given, root)
    const written = writeImport(root, imported).map((file) => `Wrote ${file}`)
    const remarks = imported.remarks.map(({ line, message }) => `${imported.file}:${line}: ${message}`)
    const report = remarks.length > 0 ? [...written, '', 'Left to do:', ...remarks] : written
    process.stdout.write(`${report.map(printable).join('\n')}\n`)
    return 0
  } catch (thrown) {
    throw isUserError(thrown) ? new CommandError(error('notebook', undefined, thrown.message, thrown.remedy)) : thrown
  }
}

async function convert(given: string, root: string): Promise<Imported> {
  const notebook = readNotebook(readBytes(given), given)
  const imported = await toLesson(
    notebook,
    safeName(path.parse(given).name, 'notebook'),
    destinationIn(root, path.resolve(given)),
  )
  if (Buffer.byteLength(imported.text) <= largestLesson) return imported
  throw new UserError(
    `The lesson from ${given} would be over 5 MB, which is the limit.`,
    'Clear its longest outputs in Jupyter, or split it.',
  )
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
