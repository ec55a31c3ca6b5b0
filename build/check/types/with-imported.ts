import type { Lesson } from '../../lesson/lesson.ts'
import type { Project } from '../../pipeline/project.ts'
import { importedFile, isImportable, possibleSpecifiers } from '../../pipeline/sharing/import-paths.ts'
import { readLesson } from '../../pipeline/stages/read.ts'

/** Those of `lessons` that have cells, and all that they import, if only for a type. */
export async function withImported(project: Project, lessons: Lesson[]): Promise<Lesson[]> {
  const known = new Map<string, Lesson | undefined>(lessons.map((lesson) => [lesson.file, lesson]))
  const wanted = new Set(lessons.filter(({ cells }) => cells.length > 0))
  for (const { file: importer, cells } of wanted) {
    for (const specifier of cells.flatMap(({ code }) => possibleSpecifiers(code))) {
      const file = importedFile(project, importer, specifier)
      if (!known.has(file) && isImportable(project, file)) known.set(file, (await readLesson(project, file)).lesson)
      const lesson = known.get(file)
      if (lesson) wanted.add(lesson)
    }
  }
  return [...wanted]
}
