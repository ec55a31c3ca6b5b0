import { readdirSync } from 'node:fs'
import path from 'node:path'
import type { Lesson } from '../../lesson/lesson.ts'
import { type Diagnostic, error } from '../../shared/diagnostic.ts'
import { nearest } from '../../shared/nearest.ts'
import { statOf } from '../../shared/paths.ts'
import type { Project } from '../project.ts'
import type { ReadLesson } from '../stages/read.ts'
import { findImports, type LessonImport } from './find-imports.ts'
import { importedFile, isImportable } from './import-paths.ts'

export interface Edge extends LessonImport {
  /** Relative to the project. It need not exist. */
  file: string
}

/** Which lessons import which, in one state of the project. It reads lessons, and runs none. */
export class ImportGraph {
  readonly #project: Project
  readonly #read: (file: string) => Promise<ReadLesson>
  readonly #edges = new WeakMap<Lesson, Promise<Edge[]>>()
  readonly #cycles = new WeakMap<Lesson, Promise<Edge[] | undefined>>()

  constructor(project: Project, read: (file: string) => Promise<ReadLesson>) {
    this.#project = project
    this.#read = read
  }

  /** With those of its withheld solutions, which run with it. */
  edgesOf(lesson: Lesson): Promise<Edge[]> {
    const resolve = (each: LessonImport): Edge => ({
      ...each,
      file: importedFile(this.#project, lesson.file, each.specifier),
    })
    const readings = lesson.withSolutions ? [lesson, lesson.withSolutions] : [lesson]
    const edges =
      this.#edges.get(lesson) ?? Promise.all(readings.map(findImports)).then((found) => found.flat().map(resolve))
    this.#edges.set(lesson, edges)
    return edges
  }

  /** The shortest way from a lesson's imports back to itself, if there is one. */
  cycleThrough(lesson: Lesson): Promise<Edge[] | undefined> {
    const cycle = this.#cycles.get(lesson) ?? this.#findCycle(lesson)
    this.#cycles.set(lesson, cycle)
    return cycle
  }

  async #findCycle(lesson: Lesson): Promise<Edge[] | undefined> {
    const reachedBy = new Map<string, Edge>()
    const importers = new Set([lesson])
    for (const importer of importers) {
      for (const edge of await this.edgesOf(importer)) {
        if (reachedBy.has(edge.file) || !isImportable(this.#project, edge.file)) continue
        reachedBy.set(edge.file, edge)
        if (edge.file === lesson.file) return pathTo(edge, reachedBy)
        const next = (await this.#read(edge.file)).lesson
        if (next) importers.add(next)
      }
    }
    return undefined
  }

  /** Why an import may not be followed. */
  async refusalOf(importer: Lesson, { file, specifier, place }: Edge): Promise<Diagnostic | undefined> {
    if (!file.startsWith('lessons/')) {
      const remedy =
        'Move it into `lessons/`, with `_` before its name if it should have no page. To get its text, use `readText`.'
      return error('lesson-import', place, `\`${specifier}\` is outside \`lessons/\`, so it is not a lesson.`, remedy)
    }
    if (!isImportable(this.#project, file)) {
      const near = this.#nearestTo(file, importer.file)
      const remedy = near ? `Did you mean \`${near}\`?` : "Check the path. It starts from this lesson's folder."
      return error('lesson-import', place, `There is no lesson at \`${specifier}\`.`, remedy)
    }
    if (importer.settings.draft || !(await this.#read(file)).lesson?.settings.draft) return undefined
    const remedy =
      'Publish that lesson, or make this one a draft too. To share results without a page, use a file such as `_prepare.md`.'
    return error('draft', place, `\`${specifier}\` is a draft, so a published lesson cannot import it.`, remedy)
  }

  #nearestTo(file: string, importer: string): string | undefined {
    const { root, files } = this.#project
    const { basename, dirname, relative } = path.posix
    const beside = [dirname(file), dirname(importer)].flatMap((folder) => {
      const names = statOf(path.join(root, folder))?.isDirectory() ? readdirSync(path.join(root, folder)) : []
      return names.filter((name) => /\.md$/i.test(name)).map((name) => `${folder}/${name}`)
    })
    const candidates = [...beside, ...files].filter((each) => each !== importer && each !== file)
    const name = nearest(
      basename(file),
      candidates.map((each) => basename(each)),
      2,
    )
    const near = nearest(
      file,
      candidates.filter((each) => basename(each) === name),
    )
    return near && relative(`/${dirname(importer)}`, `/${near}`).replace(/^(?!\.\.\/)/, './')
  }
}

function pathTo(last: Edge, reachedBy: Map<string, Edge>): Edge[] {
  const edges = [last]
  for (let edge = last; edge.place.file !== last.file; edges.unshift(edge))
    edge = reachedBy.get(edge.place.file) as Edge
  return edges
}

/** It is the same for every lesson in the cycle, so that it is shown once. */
export function cycleError(cycle: Edge[]): Diagnostic {
  const importers = cycle.map(({ place }) => place.file)
  const start = importers.indexOf(importers.toSorted()[0] as string)
  const [first, ...rest] = [...cycle.slice(start), ...cycle.slice(0, start)] as [Edge, ...Edge[]]
  const route = [first.place.file, ...[first, ...rest].map(({ file }) => file)].join(' → ')
  const message = `${rest.length > 0 ? 'These lessons import each other' : 'This lesson imports itself'} in a cycle: ${route}.`
  const remedy =
    'Move what they share into a lesson that imports none of them, such as `_prepare.md`. To show a value in prose, quote it: `{{other.md#key}}`.'
  const notes = rest.map(({ place, file }) => ({ message: `${file} is imported here`, place }))
  return error('import-cycle', first.place, message, remedy, notes)
}
