import type { Lesson } from '../../lesson/lesson.ts'
import type { Diagnostic } from '../../shared/diagnostic.ts'
import type { Input } from '../../shared/inputs.ts'
import type { Project } from '../project.ts'
import { type ReadLesson, readLesson } from '../stages/read.ts'
import type { Results } from '../stages/run.ts'
import type { ImportGraph } from './import-graph.ts'

/** A lesson that another imports or quotes. */
export interface OtherLesson {
  file: string
  /** Unset if it is missing or cannot be read. */
  lesson?: Lesson
  /** It is `unknown` if the command runs no cell, and the cache lacks its results. */
  status: 'ok' | 'missing' | 'failed' | 'unknown'
  results?: Results
  diagnostics: Diagnostic[]
  /** Its file, and what its own run read. */
  inputs: Input[]
  /** The lessons that it imports. */
  ranFirst: string[]
  /** The files that showed one of its imports to be wrong. */
  onlyRead: string[]
}

/** Reads and runs a file of the project, if that has not been done. */
export type OtherLessons = (file: string) => Promise<OtherLesson>

/** The lessons that others need, in one state of the project. Each is read once, and has one result for all. */
export class SharedLessons {
  readonly settled = new Map<string, OtherLesson>()
  readonly #project: Project
  #graph: Promise<ImportGraph> | undefined
  readonly #read = new Map<string, Promise<ReadLesson>>()

  /** `read` are those that the command has read already. */
  constructor(project: Project, read?: Map<string, ReadLesson>) {
    this.#project = project
    for (const [file, each] of read ?? []) this.#read.set(file, Promise.resolve(each))
  }

  /** It needs the compiler, which a build without imports should not load. */
  graph(): Promise<ImportGraph> {
    this.#graph ??= import('./import-graph.ts').then(
      ({ ImportGraph }) => new ImportGraph(this.#project, (file) => this.read(file)),
    )
    return this.#graph
  }

  read(file: string): Promise<ReadLesson> {
    const read = this.readOnce(file)
    this.#read.set(file, read)
    return read
  }

  /** For a lesson's own task. Keeping every lesson's syntax tree would take too much memory. */
  readOnce(file: string): Promise<ReadLesson> {
    return this.#read.get(file) ?? readLesson(this.#project, file)
  }
}
