import path from 'node:path'
import type { Project } from '../project.ts'
import { isPageless } from '../sources/find-lessons.ts'
import { readLessonText } from '../sources/lesson-text.ts'

/** The file that an import in `importer` names, relative to the project. It need not exist. */
export function importedFile({ files }: Pick<Project, 'files'>, importer: string, specifier: string): string {
  const file = path.posix.join(path.posix.dirname(importer), specifier)
  return files.includes(file) ? file : (files.find((each) => each.normalize() === file.normalize()) ?? file)
}

/**
 * Whether a file is a lesson, or one that only a name such as `_prepare.md` keeps from being one. It asks for the content,
 * which is the input that importers keep: another fingerprint might be taken at another moment, and disagree.
 */
export function isImportable({ files, fingerprints }: Project, file: string): boolean {
  return files.includes(file) || (isPageless(file) && fingerprints.of('content', file) !== 'missing')
}

/** The strings in a text that may be imports of lessons. It finds too many, but needs no parser. */
export function possibleSpecifiers(text: string): string[] {
  return [...text.matchAll(/(['"])(\.\.?\/(?:(?!\1).){0,500}\.md)\1/gi)].map((match) => match[2] as string)
}

const importedByProject = new WeakMap<Project, Set<string>>()

/** The files that any lesson, in this shard or another, seems to import. */
export function importedFiles(project: Project): Set<string> {
  const imported = importedByProject.get(project) ?? findImported(project)
  importedByProject.set(project, imported)
  return imported
}

function findImported(project: Project): Set<string> {
  const imported = new Set<string>()
  const importers = new Set(project.files)
  for (const importer of importers) {
    const read = readLessonText(project.root, importer)
    for (const specifier of 'text' in read ? possibleSpecifiers(read.text) : []) {
      const file = importedFile(project, importer, specifier)
      imported.add(file)
      if (isImportable(project, file)) importers.add(file)
    }
  }
  return imported
}
