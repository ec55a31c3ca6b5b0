import type { LessonFiles } from './lesson-files.ts'
import type { Options } from './options.ts'

/** What converting one cell needs to know about the whole notebook. */
export interface ImportContext {
  files: LessonFiles
  /** The options that the notebook gives all its cells. */
  inherited: Options
  /** The labels that cells above have taken, in lower case. */
  labels: Set<string>
  /** The kit's functions that the notebook shadows with declarations of its own. */
  shadowed: Set<string>
  /** Whether `{{key}}` in prose is meant as a placeholder. */
  isMeant(key: string): boolean
  /** Whether math may keep `{{key}}`, since no cell records anything that it could be taken for. */
  leavesMath: boolean
}
