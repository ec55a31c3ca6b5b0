import fs from 'node:fs'
import path from 'node:path'
import { CommandError } from '../../shared/command-error.ts'
import { type Diagnostic, error, warning } from '../../shared/diagnostic.ts'
import { statOf } from '../../shared/paths.ts'

/** Whether a file's name is that of Markdown, in any dialect. Notepad may add `.txt`. */
export function isMarkdown(file: string): boolean {
  return /\.(?:[qrj]?md|r?markdown|mdown|mdwn|mkdn?|mdx|mdoc|myst|livemd)(?:\.txt)?$/i.test(file)
}

/** Whether a name under `lessons/` is left out of the search for lessons. */
export const isSkipped = (name: string): boolean =>
  name.startsWith('_') || name.startsWith('.') || name === 'node_modules'

/** Whether only a `_` in its path keeps a file from being a lesson with a page. */
export function isPageless(file: string): boolean {
  const skipped = file.split('/').filter(isSkipped)
  return file.startsWith('lessons/') && skipped.length > 0 && skipped.every((name) => name.startsWith('_'))
}

const isLesson = (file: string): boolean => /\.md$/i.test(file)

/** Every lesson's file, relative to the project and in an order that is the same everywhere. */
export function findLessons(root: string): string[] {
  return findMarkdown(root).files
}

/** The lessons, and a warning for each file among them that only its extension keeps from being one. */
export function findMarkdown(root: string): { files: string[]; warnings: Diagnostic[] } {
  if (!statOf(path.join(root, 'lessons'))?.isDirectory()) {
    const remedy = "Run this in the project's folder, or start a project here with `showwork init`."
    throw new CommandError(error('lessons-folder', undefined, 'There is no `lessons/` folder here.', remedy))
  }
  const found = markdownIn(root, 'lessons', []).sort()
  return { files: found.filter(isLesson), warnings: found.filter((file) => !isLesson(file)).map(misnamed) }
}

function misnamed(file: string): Diagnostic {
  const name = path.posix.basename(file).replace(/\.\w+(?:\.txt)?$/i, '.md')
  const remedy = `Rename it to \`${name}\`. If it is not meant to be a lesson, start its name with \`_\`.`
  const message = 'This file gets no page, since only a name that ends in `.md` makes a lesson.'
  return warning('lessons-folder', { file }, message, remedy)
}

/** `above` holds the real paths of the enclosing folders, so that a symlink back to one is not followed for ever. */
function markdownIn(root: string, folder: string, above: string[]): string[] {
  const real = fs.realpathSync.native(path.join(root, folder))
  if (above.includes(real)) return []
  return entriesOf(root, folder).flatMap((entry) => {
    if (isSkipped(entry.name)) return []
    const file = `${folder}/${entry.name}`
    const isFolder = (entry.isSymbolicLink() ? statOf(path.join(root, file)) : entry)?.isDirectory()
    if (isFolder) return markdownIn(root, file, [...above, real])
    return isMarkdown(entry.name) ? [file] : []
  })
}

function entriesOf(root: string, folder: string): fs.Dirent[] {
  try {
    return fs.readdirSync(path.join(root, folder), { withFileTypes: true })
  } catch (thrown) {
    const message = `This folder cannot be read (${(thrown as NodeJS.ErrnoException).code}).`
    const remedy = 'Check its permissions, or start its name with `_`.'
    throw new CommandError(error('lessons-folder', { file: folder }, message, remedy))
  }
}
