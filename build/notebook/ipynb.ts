// The parts of nbformat 4.5 that Showwork writes, and its own metadata there.
import type { Description, Swap } from './description.ts'

/** By MIME type. */
export type MimeBundle = Record<string, string>

export type NotebookOutput =
  | { output_type: 'stream'; name: 'stdout'; text: string }
  | { output_type: 'display_data'; data: MimeBundle; metadata: object }
  | { output_type: 'error'; ename: string; evalue: string; traceback: string[] }

/** What `import` needs to make a notebook's cell part of a lesson again. */
export interface Origin {
  kind: 'setup' | 'choices' | 'title' | 'prose' | 'code' | 'figure'
  /** Its position among the lesson's blocks. `gap` holds only while it follows the same one. */
  block?: number
  gap?: string
  opening?: string
  /** The exercise's starter, if a learner's attempt stands in its place. */
  starter?: string
  /** The cell's text as it was written, unless that is just what the lesson has. */
  parts?: (string | Swap)[]
}

export interface NotebookCell {
  cell_type: 'markdown' | 'code'
  id?: string
  metadata: {
    tags?: string[]
    jupyter?: { source_hidden?: boolean; outputs_hidden?: boolean }
    showwork?: Origin
  }
  source: string[]
  attachments?: Record<string, MimeBundle>
  execution_count?: number | null
  outputs?: NotebookOutput[]
}

interface LessonOrigin extends Pick<Description, 'frontMatter' | 'settings'> {
  /** Each that the prose had, so that `import` can tell which were edited away. */
  placeholders: string[]
}

export interface Notebook {
  nbformat: 4
  nbformat_minor: 5
  metadata: { kernelspec: object; language_info: object; showwork: LessonOrigin }
  cells: NotebookCell[]
}
