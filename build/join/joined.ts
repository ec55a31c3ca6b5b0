import type { Definition, FootnoteDefinition, PhrasingContent, RootContent } from 'mdast'
import type { PageSources } from '../citations/page-sources.ts'
import type { Control } from '../executor/inputs.ts'
import type { CellResult, RecordedValue, TableOutput, TextOutput } from '../executor/recording.ts'
import type { NumberedKind } from '../lesson/labels.ts'
import type { Cell, Lesson, Settings } from '../lesson/lesson.ts'
import type { Block, FigurePlace, InputPlace, Placeholder } from '../lesson/nodes.ts'
import type { Diagnostic, Place } from '../shared/diagnostic.ts'
import type { Shown, Values } from './fill.ts'
import type { DrawnFigure, SlotResults } from './results.ts'

/** A lesson with its results. It holds no markup, and its maps have entries only for what is on the page. */
export interface Joined {
  lesson: Lesson
  /** In the order of the page. Plain text, which is most of a lesson's nodes, is left out unless it has braces. */
  nodes: RootContent[]
  /** In the order of `Lesson.cells`. */
  cells: JoinedCell[]
  values: Values
  /** In a formula, `{{a}}` is among them only if `a` was recorded or has a path. Otherwise it is TeX. */
  quotes: Map<Placeholder, Quote>
  /** The placeholders with a path, by `path#key` or `path#key:spec` as typed. */
  quoted: Map<string, Quote>
  /** The format specs that the prose asks for beyond the recorded ones. */
  formats: { key: string; spec: string; text: string }[]
  /** Those on the page, by name, in order. */
  figures: Map<string, PageFigure>
  /** The captions and labels that the run gave, by their text as typed. Plain text is left out. */
  captions: Map<string, PhrasingContent[]>
  /** For exports: a phrase as plain text with placeholders. Set if any caption or label has markup. */
  unfilledText?: (phrase: RootContent[]) => string
  /** By key, in the order in which they were recorded. */
  inputs: Map<string, PageInput>
  /** Theorems and exercises, and the figures and tables that have a number. */
  numbered: Map<RootContent | PageOutput, Numbered>
  /** Set if the lesson has a bibliography. */
  sources?: PageSources
  /** Of headings, exercises, quizzes and predictions. */
  ids: Map<RootContent, string>
  /** Of links, images and attributes, rewritten for the site: `b.md` is `b.html`. */
  urls: Map<RootContent, string>
  /** These two are by reference. */
  definitions: Map<RootContent, Definition | undefined>
  footnotes: Map<RootContent, FootnoteDefinition | undefined>
  /** Links within the page. They are checked after rendering, since plugins may add ids. */
  anchorLinks: { anchor: string; place: Place }[]
  assets: Asset[]
  summary: Summary
  diagnostics: Diagnostic[]
}

export interface JoinedCell extends Cell {
  result?: CellResult
  /** Set if it is on the page. */
  id?: string
  /**
   * What stands under it, with its language's number marks. Unset if it has no result or hides its output. An input's
   * value is left to its control.
   */
  shown?: SlotResults<PageOutput>
  /** The prediction that covers its output, wherever its figures stand. */
  coveredBy?: Block
}

/** A placeholder with its value. Its key has a path only if the value is another lesson's. */
export interface Quote extends Pick<Placeholder, 'key' | 'spec' | 'within'>, Shown {
  /** The URL of the cell that recorded it or of its control, if that is on a page and raw HTML around the value allows a link. */
  href?: string
  /** Set if it is another lesson's, from a cell with `volatile: true`. */
  isVolatile?: boolean
}

export interface Numbered {
  kind: NumberedKind
  /** With a mark for the chapter. */
  number: string
  /** These two are set if it can be referred to. */
  label?: string
  id?: string
}

export type PageOutput = TextOutput | TableOutput | PageFigure

export interface PageFigure extends DrawnFigure {
  id: string
  /** Its alt text, or else its caption, filled in. */
  label?: string
  /** The one that drew it. */
  cell: JoinedCell
  place?: FigurePlace
}

export interface PageInput extends RecordedValue {
  control: Control
  id: string
  /** The one that asked for it. The control stands under it, unless it has a place. */
  cell: JoinedCell
  place?: InputPlace
}

/** A lesson's entry in the course index: what other pages need to know of it. All of these are in memory on every build. */
export interface Summary
  extends Pick<Settings, 'order' | 'level' | 'minutes' | 'numbered' | 'lang' | 'languages' | 'draft' | 'interactive'> {
  file: string
  id: string
  title: string
  /** By language. */
  titleTranslations?: Record<string, string>
  description?: string
  descriptionTranslations?: Record<string, string>
  /** Whether a reader does anything here that is saved in localStorage. */
  keepsWork: boolean
  /** Every id that a link may point at. Rendering adds those of footnotes and those that plugins give. */
  anchors: string[]
  /** Links to lessons and folders, checked once all lessons are known. */
  links: PageLink[]
  practice: PracticeItem[]
  /** Set if its file has solutions that its page lacks. */
  withholds?: boolean
  /** What references may lead to, and the labels that its own name. Rendering adds those of equations. */
  targets?: Target[]
  references?: UsedLabel[]
  /** Set by the link stage. */
  chapter?: number
}

export interface Target {
  label: string
  kind: NumberedKind | 'section'
  id: string
  /** With a mark for the chapter. A section has a title instead. */
  number?: string
  title?: string
  translations?: Record<string, string>
  /** On the section that is the whole lesson. */
  isTitle?: true
}

export interface UsedLabel {
  label: string
  place: Place
  /** In `\ref` or `\eqref`. */
  inTex?: true
}

export interface PageLink {
  /** The id of the target; a folder's is `folder/index`. */
  page: string
  anchor?: string
  place: Place
  /** For a link to `x.html`: the file that is meant if there is no such page. Its URL is the same. */
  fallback?: Asset
}

export interface PracticeItem {
  kind: 'exercise' | 'quiz'
  /** Its anchor, a hash of its content, so that it survives edits elsewhere in the lesson. */
  id: string
  /** An exercise's. */
  number?: string
  /** Empty if it has no words of its own. */
  title: string
  translations?: Record<string, string>
}

/** A file that the page links to or embeds. The pipeline checks that it may be published, and copies it. */
export interface Asset {
  /** Relative to the project. */
  source: string
  /** Relative to the site. */
  path: string
  place: Place
}
