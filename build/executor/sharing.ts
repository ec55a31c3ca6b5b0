// What lessons export and import, as the command and a runner tell each other. The values themselves are in files.
import type { PackedFile } from './node/packing/packed-files.ts'

/** A lesson's exports, by name. */
export type Exports = Record<string, StoredExport | UnstoredExport>

export interface StoredExport {
  /** Of this value alone. */
  digest: string
  /** It also holds any other exports that share an object with this one. */
  file: ExportFile
}

export interface ExportFile extends PackedFile {
  /** The digest of its bytes. For a job, its absolute path. */
  name: string
}

/** A digest as a file's name, since a file system may ignore case. */
export const hexOf = (digest: string): string => Buffer.from(digest, 'base64url').toString('hex')

export interface UnstoredExport {
  /** Why it is not data, as in "`model.predict` is a function". Unset if it was too large to keep on the off chance. */
  refusal?: string
}

export const isStored = (each: Exports[string] | undefined): each is StoredExport => !!each && 'file' in each

/** Where a job stores its exports. */
export interface ExportTarget {
  folder: string
  /** If no lesson imports this one, only small values are kept. */
  isImported: boolean
}

/** What one program imports from lessons. */
export interface JobImports {
  /** For each cell that imports from a lesson, a digest of just those values. */
  keys: (string | undefined)[]
  lessons: ImportedLesson[]
}

export interface ImportedLesson {
  /** Each way in which the cells spell its path. */
  specifiers: string[]
  /** Those that hold the names which are imported. */
  files: ExportFile[]
  names: string[]
  /** Set if those files hold other names too. */
  hasOthers: boolean
  /** Its other exports, and the error of using each. */
  withheld: Record<string, [message: string, remedy: string]>
}

/** Whether an import names a lesson. */
export const isLessonSpecifier = (specifier: string): boolean => /^\.\.?\/.*\.md$/i.test(specifier)
