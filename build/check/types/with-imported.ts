import { readFile } from 'node:fs/promises'
import path from 'node:path'
import type { Lesson } from '../../lesson/lesson.ts'
import type { Project } from '../../pipeline/project.ts'
import { importedFile, isImportable, possibleSpecifiers } from '../../pipeline/sharing/import-paths.ts'
import { readLesson } from '../../pipeline/stages/read.ts'
import { statOf } from '../../shared/paths.ts'

/** Those of `lessons` that have cells, and all that they or their helper files import, if only for a type. */
export async function withImported(project: Project, lessons: Lesson[]): Promise<Lesson[]> {
  const given = new Map(lessons.map((lesson) => [lesson.file, lesson]))
  const wanted = lessons.filter(({ cells }) => cells.length > 0)
  const codeOf = (lesson?: Lesson): string => lesson?.cells.map(({ code }) => code).join('\n') ?? ''
  const importers = new Map(wanted.map((lesson) => [lesson.file, codeOf(lesson)]))
  for (const [importer, code] of importers) {
    for (const file of possibleSpecifiers(code).map((each) => importedFile(project, importer, each))) {
      if (importers.has(file) || !isImportable(project, file)) continue
      const lesson = given.get(file) ?? (await readLesson(project, file)).lesson
      if (lesson) wanted.push(lesson)
      importers.set(file, codeOf(lesson))
    }
    for (const helper of possibleHelpers(importer, code)) {
      const file = path.join(project.root, helper)
      if (!importers.has(helper) && statOf(file)?.isFile())
        importers.set(helper, await readFile(file, 'utf8').catch(() => ''))
    }
  }
  return wanted
}

function possibleHelpers(importer: string, code: string): string[] {
  const stems = [...code.matchAll(/\bfrom\s*['"](\.[^'"\n]*?)(?:\.[jt]s)?['"]/g)].map(([, stem]) => stem)
  return stems.map((stem) => path.posix.join(path.posix.dirname(importer), `${stem}.ts`))
}
