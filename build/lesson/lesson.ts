import type { Heading, PhrasingContent, Root } from 'mdast'
import type { VFile } from 'vfile'
import type { Place } from '../shared/diagnostic.ts'
import type { BibliographyFile } from './citation.ts'
import type { Defaults } from './defaults.ts'
import type { Position } from './nodes.ts'

export interface Lesson {
  /** Relative to the project, with `/`: `lessons/spam/arms-race.md`. */
  file: string
  /** The path of its page and snapshot, without extension: `spam/arms-race`. */
  id: string
  /** The text, with `\n` line ends and no BOM. */
  source: string
  /** How many characters of `source` the front matter takes. */
  frontMatterLength: number
  settings: Settings
  /** From the front matter, the first `#` heading or the file's name. It is not in `tree`. */
  title: Heading
  description?: PhrasingContent[]
  /** Markdown's nodes, and those of `nodes.ts`. */
  tree: Root
  /** The positions of the blocks that remark plugins took out of the tree. */
  removed?: Position[]
  /** In document order. Cells that are not run, and those of exercises, are among them. */
  cells: Cell[]
  /** What plugins know as `file`. remark's and rehype's get the same one, since they pass data through it. */
  vfile: VFile
  /** Set if it has solutions that must not be published. The read stage then gives the lesson without them. */
  withheld?: Withheld
  /** On that lesson: the one that was written. It has the same lines, and serves proofs and the preview alone. */
  withSolutions?: Lesson
}

export interface Withheld {
  /** The lesson's text without them. */
  source: string
  /** The names of the figures that they place. */
  figures: string[]
}

/** The options that front matter can give all of a lesson's cells. */
export type CellDefaults = Partial<Record<'echo' | 'output' | 'include' | 'code-fold', boolean>>

export interface Settings extends Defaults, CellDefaults {
  title?: string
  description?: string
  order?: number
  level?: string
  minutes?: number
  /** On a folder's page, whether its lessons are chapters. `false` on a lesson leaves it out. */
  numbered?: boolean
  draft: boolean
  solutions?: boolean
  /** Its own, and the config's. */
  bibliographies?: BibliographyFile[]
}

export interface Cell {
  /** The TypeScript, without its option lines. */
  code: string
  /** The opening fence. */
  fence: Required<Place>
  /** The Markdown line on which `code` starts. */
  line: number
  options: CellOptions
  /** Set for the cells of an exercise; `index` counts the lesson's exercises from 0. */
  exercise?: { index: number; role: 'starter' | 'solution' | 'check' }
  /** Set inside a `:::solution`, with the index of its exercise if it has one. */
  solution?: { exercise?: number }
  /** Its position in the lesson's program, and so in `Recording.cells`. Unset with `eval: false` and in exercises. */
  run?: number
}

export interface CellOptions {
  caption?: string
  label?: string
  echo: boolean
  output: boolean
  include: boolean
  eval: boolean
  error: boolean
  codeFold: boolean
  volatile: boolean
  cache: boolean
}
