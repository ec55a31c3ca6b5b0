import type { QuotedTexts, Shown } from '../join/fill.ts'
import type { Settings } from '../lesson/lesson.ts'

/**
 * A lesson cut into the cells of a notebook, as plain JSON. It holds no results, so the notebook can be written for any
 * run, in a browser too.
 */
export interface Description {
  /** The lesson's file, relative to its project. */
  file: string
  /** As typed, with its `---` lines. */
  frontMatter: string
  /** Those that differ from the built-in ones, whether the lesson or the config set them. */
  settings: Partial<Settings>
  blocks: Block[]
  quoted?: QuotedTexts
  presentation: Presentation
  /** Whether the lesson needs the drawing code. */
  draws: boolean
  /** Its `CarriedFiles`, as gzipped JSON in Base64. */
  carried: string
}

/** Text that a notebook shows in another way than the lesson has it. Either side may be empty. */
export interface Swap {
  typed: string
  shown: string
  /** What a script's comments show, if not what was typed. */
  plain?: string
  /** Swaps that make one block are undone by `import` all together or not at all. */
  group?: [id: number, size: number]
}

/** A placeholder, or a line `::input[key]`. */
export interface ValuePart extends Pick<Shown, 'lang' | 'role'> {
  typed: string
  key: string
  spec?: string
  /** An input's, which is shown before its value. */
  label?: Part[]
  within: 'markdown' | 'html' | 'tex' | 'comment'
}

export type Part = string | Swap | ValuePart

export type Block = ProseBlock | CodeBlock | FigureBlock

interface BlockBase {
  /** The line breaks between it and the block above. */
  gap: string
  /** The ids that its quizzes and predictions have on the page. */
  ids: string[]
}

export interface ProseBlock extends BlockBase {
  /** A `title` stands for the front matter's. */
  kind: 'prose' | 'title'
  parts: Part[]
  /** The images that it embeds, by name, then by media type, in Base64. */
  attachments?: Record<string, Record<string, string>>
}

export interface CodeBlock extends BlockBase {
  kind: 'code'
  /** The line that opens the fence, with the marks of any list or quote around it. */
  opening: string
  /** The option lines, each with its line break. */
  head: Part[]
  code: (string | Swap)[]
  /** Its position in `Lesson.cells`. */
  cell: number
  /** Its position in `Recording.cells`. */
  run?: number
  role?: 'starter' | 'check'
  showsCode: boolean
  showsOutput: boolean
  mustThrow: boolean
}

/** A line `::figure[name]`. */
interface FigureBlock extends BlockBase {
  kind: 'figure'
  name: string
  typed: string
}

/** What a lesson needs beside its cells. Paths are relative to its project. */
export interface CarriedFiles {
  /** The lesson's file. */
  file: string
  /** Helpers and data, in Base64. */
  files: Record<string, string>
  /** What the lesson listed or looked for but did not read: a file's size, or that it is a folder. */
  seen: Record<string, number | 'folder'>
  /** The `code` of the `Bundle` that has its helpers and packages. */
  modules?: string
  /** For the captions of a later run. */
  quoted?: QuotedTexts
}

/** The captions and labels that have markup, by their Markdown, since an export has no parser. `text` has placeholders. */
export type ExportedCaptions = Record<string, { html: Part[]; text: string }>

/** How the page shows results. It is kept out of what is packed, since the link stage must fill in its numbers. */
export interface Presentation {
  lang: string
  captions?: ExportedCaptions
  /** "Figure 1" and "Table 1", by label. */
  numbers: Record<string, string>
  /** The names of the figures that a `::figure` below their cell shows. */
  placedBelow: string[]
}
