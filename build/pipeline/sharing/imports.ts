import path from 'node:path'
import {
  type ExportFile,
  type Exports,
  type ImportedLesson,
  isStored,
  type JobImports,
} from '../../executor/sharing.ts'
import type { Cell } from '../../lesson/lesson.ts'
import { digest } from '../../shared/digest.ts'
import type { LessonImport } from './find-imports.ts'

/** A lesson that has run, and where its exports are. */
export interface Exporter {
  file: string
  exports: Exports
  folder: string
}

type Use = LessonImport & { file: string }

const describe = (name: string, file: string): string => `\`${name}\` of ${file}`

/** A lesson's imports from other lessons, which have all run. */
export class Imports {
  readonly #uses: Use[]
  readonly #exporters: Map<string, Exporter>

  constructor(uses: Use[], exporters: Exporter[]) {
    this.#uses = uses
    this.#exporters = new Map(exporters.map((each) => [each.file, each]))
  }

  get exporters(): Exporter[] {
    return [...this.#exporters.values()]
  }

  /** Each value that is imported, in words for the author. */
  get described(): string[] {
    return this.lessons().flatMap(({ file, names }) => names.map((name) => describe(name, file)))
  }

  /** The same imports from other runs of those lessons. */
  from(exporters: Exporter[]): Imports {
    return new Imports(this.#uses, exporters)
  }

  /** Those that `cells` make. */
  of(cells: Cell[]): Imports | undefined {
    const uses = this.#uses.filter(({ cell }) => cells.includes(cell))
    const exporters = this.exporters.filter(({ file }) => uses.some((use) => use.file === file))
    return uses.length > 0 ? new Imports(uses, exporters) : undefined
  }

  /** A digest for each value that `cells` import, by the words that tell an author which it is. */
  digests(cells?: Cell[]): Record<string, string> {
    const entries = this.#byLesson(cells).flatMap(({ exporter: { file, exports }, names }) => {
      const stored = names.map((name) => exports[name]).filter(isStored)
      return names.map((name) => {
        const each = exports[name]
        // Whether two values share an object shows only in their file.
        const isShared = isStored(each) && stored.filter((other) => other.file.name === each.file.name).length > 1
        return [
          describe(name, file),
          isStored(each) ? (isShared ? `${each.digest} ${each.file.name}` : each.digest) : JSON.stringify(each),
        ]
      })
    })
    return Object.fromEntries(entries)
  }

  /** For the job that runs `cells`. */
  forJob(cells: Cell[]): JobImports | undefined {
    const lessons = this.lessons(cells)
    if (lessons.length === 0) return undefined
    const keys = cells.map((cell, index) =>
      this.#uses.some((use) => use.cell === cell)
        ? digest(JSON.stringify(this.digests(cells.slice(0, index + 1))))
        : undefined,
    )
    return { keys, lessons }
  }

  /** What `cells` take from each lesson, or else what any cell does. */
  lessons(cells?: Cell[]): (ImportedLesson & { file: string })[] {
    return this.#byLesson(cells).map(({ exporter: { file, exports, folder }, specifiers, names: asked }) => {
      const names = asked.filter((name) => isStored(exports[name]))
      const filesOf = (list: string[]): ExportFile[] =>
        list
          .map((name) => exports[name])
          .filter(isStored)
          .map((each) => each.file)
      const needed = new Map(filesOf(names).map((each) => [each.name, { ...each, name: path.join(folder, each.name) }]))
      const others = Object.keys(exports).filter((name) => !names.includes(name))
      const hasOthers = filesOf(others).some((each) => needed.has(each.name))
      const withheld = others.map((name) => [name, whyWithheld(name, exports[name], specifiers[0] as string)])
      return { file, specifiers, files: [...needed.values()], names, hasOthers, withheld: Object.fromEntries(withheld) }
    })
  }

  #byLesson(cells: Cell[] | undefined): { exporter: Exporter; specifiers: string[]; names: string[] }[] {
    return this.exporters.flatMap((exporter) => {
      const uses = this.#uses.filter(({ file, cell }) => file === exporter.file && (!cells || cells.includes(cell)))
      const all = Object.keys(exporter.exports)
      const names = all.filter((name) => uses.some((use) => use.names?.includes(name) ?? true)).sort()
      const specifiers = [...new Set(uses.map(({ specifier }) => specifier))]
      return uses.length > 0 ? { exporter, specifiers, names } : []
    })
  }
}

function whyWithheld(name: string, each: Exports[string] | undefined, specifier: string): [string, string] {
  const start = `\`${name}\` cannot be imported from \`${specifier}\``
  if (isStored(each) || !each?.refusal)
    return [`${start} in this way.`, `Name it and the lesson in full: \`import { ${name} } from '${specifier}'\`.`]
  return [
    `${start}, since ${each.refusal}.`,
    'Lessons share only data: plain objects, arrays, typed arrays, maps, sets and dates. Export the numbers that it is made from, or move its code to a `.ts` file that both lessons import.',
  ]
}
