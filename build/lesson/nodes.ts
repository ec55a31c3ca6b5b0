// The node types that a lesson's AST has beyond mdast's own.
import type { Code, Literal, Node, Parent, PhrasingContent, RootContent } from 'mdast'
import type { ContainerDirective } from 'mdast-util-directive'
import type { Attributes } from './attributes.ts'
import { practiceNames } from './blocks.ts'

export type Position = NonNullable<Node['position']>

/** `{{key:spec}}`; `value` is the text as typed. */
export interface Placeholder extends Literal {
  type: 'placeholder'
  /** `path#key` if it quotes a lesson. */
  key: string
  spec?: string
  /** The raw HTML around it, where that limits its markup. */
  within?: RawScope
}

/** Inside a `control` there can be no link, inside `svg` no HTML, and inside `text` no markup at all. */
export type RawScope = 'control' | 'svg' | 'text'

/** `@thm-name`, or several in brackets; `value` is the text as typed. */
export interface CrossReference extends Literal {
  type: 'reference'
  labels: string[]
  form: 'name' | 'number'
  /** The author's word for the kind, as in `[Fig. @fig-a]`. */
  prefix?: string
  within?: RawScope
}

/** A picture or table with a caption in Markdown, which is its first child, in the shape of a block's title. */
export interface Captioned extends Parent {
  type: 'captioned'
  kind: 'figure' | 'table'
}

/** `::figure[name]` */
export interface FigurePlace extends Node {
  type: 'figurePlace'
  name: string
}

/** `::input[key]` */
export interface InputPlace extends Node {
  type: 'inputPlace'
  key: string
}

export interface Formula extends Literal {
  type: 'math' | 'inlineMath'
  display?: boolean
  unclosed?: boolean
  /** The TeX, split at whatever may be a placeholder. Set once plugins have run. */
  parts?: (string | Placeholder)[]
}

interface Opening {
  /**
   * The offsets of the title's text in the source. It may be in brackets, after the name, in an attribute, or in a heading
   * on a later line. All before it, and the rest of its line, is markup.
   */
  titleSpan?: { from: number; to: number }
  /** Whether there are plugins, and it has a name by which one could claim it. */
  claimable?: boolean
}

/** A line of colons, before blocks are nested. */
export interface BlockFence extends Parent, Opening {
  type: 'blockFence'
  colons: number
  name: string
  /** The title, as typed. */
  label?: string
  /** What follows the name and the label. */
  rest: string
  /** What `rest` says, if it is `{#id .class key=value}`. */
  attributes?: Block['attributes']
  children: PhrasingContent[]
}

/** A `:::` block, in the shape that remark's plugins know. Its title is a first paragraph with `directiveLabel`. */
export interface Block extends Parent, Opening, Omit<ContainerDirective, 'children' | 'data'> {
  type: 'containerDirective'
  /** On `details`: the callout whose name and colour it has. */
  tone?: string
  /** On `details`: whether it starts open. */
  open?: boolean
}

declare module 'mdast-util-directive' {
  interface ContainerDirective {
    /** An exercise's position among the lesson's exercises. */
    index?: number
    /** Set if it was typed as one of GitHub's alerts. */
    alert?: Alert
  }
}

export interface Alert {
  /** `[!NOTE]` as typed, with the white space after it. */
  marker: string
  ownParagraph: boolean
}

/** Its children are its caption, as a block's title, and its list of notes, where it has them. */
export interface CellNode extends Parent {
  type: 'cell'
  /** Its position in `Lesson.cells`. */
  index: number
  /** What follows the fence's language, as on a `code` node. */
  meta?: Code['meta']
}

/** A `wrong` fence, a `right` fence, or one of each, with their lists of notes. */
export interface Comparison extends Parent {
  type: 'comparison'
}

/** Terms, each followed by its descriptions. */
export interface DefinitionList extends Parent {
  type: 'defList'
}

export interface Term extends Parent {
  type: 'defListTerm'
  children: PhrasingContent[]
}

export interface Description extends Parent {
  type: 'defListDescription'
}

/** `[hi]` at the start of a line, before translations are paired. */
export interface LanguageMark extends Literal {
  type: 'languageMark'
  lang: string
}

/** Part of a paragraph or heading: an original with translations, or one of them. Its `data` says which. */
export interface Version extends Parent {
  type: 'version'
  children: PhrasingContent[]
}

/** An author's HTML, split into markup, text, placeholders and URLs. */
export interface RawHtml extends Parent {
  type: 'rawHtml'
  children: (RawPiece | RawUrl | Placeholder)[]
  ids: string[]
}

export interface RawPiece extends Literal {
  type: 'rawPiece'
  /** What a reader sees of it. */
  text: string
}

/** A whole attribute whose `value` is a URL, or several in `srcset`. */
export interface RawUrl extends Literal {
  type: 'rawUrl'
  attribute: string
}

declare module 'unist' {
  interface Data {
    directiveLabel?: boolean | null
    /** From the braces after a picture, a formula or a caption, or the id of a block. */
    attributes?: Attributes
    typedAttributes?: string
    /** On a link that stands in the text of a raw `<a>`. */
    insideLink?: boolean
    /** On a translation: its language. */
    translation?: string
    /** On an original: the languages into which it is translated. */
    translated?: string[]
  }
}

declare module 'mdast' {
  interface PhrasingContentMap {
    placeholder: Placeholder
    reference: CrossReference
    formula: Formula
    languageMark: LanguageMark
    version: Version
    rawHtml: RawHtml
  }
  interface RootContentMap extends PhrasingContentMap {
    figurePlace: FigurePlace
    inputPlace: InputPlace
    blockFence: BlockFence
    block: Block
    captioned: Captioned
    cell: CellNode
    comparison: Comparison
    defList: DefinitionList
    defListTerm: Term
    defListDescription: Description
    rawPiece: RawPiece
    rawUrl: RawUrl
  }
  interface CodeData {
    verdict?: 'wrong' | 'right'
    /** A list of notes follows, so `// <1>` is a marker. */
    annotated?: boolean
  }
  interface ListData {
    codeNotes?: boolean
  }
  interface LinkData {
    /** On a link that a plugin has made: the heading that it means. */
    heading?: Heading
  }
  interface HeadingData {
    /** From `{#id}` after its text. */
    anchor?: string
    unnumbered?: boolean
  }
  interface ImageData {
    alt?: PhrasingContent[]
  }
  interface ImageReferenceData {
    alt?: PhrasingContent[]
  }
}

/** Calls `visit` on `node` and all below it, in document order. It skips the children when `visit` returns `false`. */
export function walk(node: Parent | RootContent, visit: (node: RootContent) => unknown): void {
  if (visit(node as RootContent) === false || !('children' in node)) return
  for (const child of node.children) walk(child, visit)
}

/** `root` and all nodes below it, in document order. */
export function nodesOf(root: Parent): RootContent[] {
  const nodes: RootContent[] = []
  walk(root, (node) => nodes.push(node))
  return nodes
}

const containers = new Set([
  'blockquote',
  'list',
  'listItem',
  'footnoteDefinition',
  'containerDirective',
  'captioned',
  'defList',
  'defListDescription',
])

/** Whether a node's children are block-level nodes, unlike a paragraph's or a table's. */
export function isContainer(node: RootContent): node is RootContent & Parent {
  return containers.has(node.type)
}

/** Calls `visit` on `parent`, which may replace its children, and then on the containers among those. */
export function walkContainers(parent: Parent, visit: (container: Parent, depth: number) => void, depth = 0): void {
  visit(parent, depth)
  for (const child of parent.children) if (isContainer(child)) walkContainers(child, visit, depth + 1)
}

/** Whether block-level nodes may be below `node`. Most of a tree is inside those that hold only text. */
export function mayHoldBlocks(node: RootContent): node is RootContent & Parent {
  return node.type !== 'paragraph' && node.type !== 'heading' && node.type !== 'table' && 'children' in node
}

/** The block-level nodes of one type, at any depth and in document order. */
export function blocksOf<Type extends RootContent['type']>(root: Parent, type: Type): (RootContent & { type: Type })[] {
  const found: RootContent[] = []
  walk(root, (node) => {
    if (node.type === type) found.push(node)
    return mayHoldBlocks(node)
  })
  return found as (RootContent & { type: Type })[]
}

/** A plugin claims a directive by setting `data.hName`. */
export function isClaimed({ type, name, data }: Pick<Block, 'name'> & Node): boolean {
  return Boolean(data?.hName) && !(type === 'containerDirective' && practiceNames.includes(name))
}

/** A block's title or a cell's caption. */
export function labelOf(node: Block | CellNode | Captioned): PhrasingContent[] | undefined {
  const [first] = node.children
  return first?.type === 'paragraph' && first.data?.directiveLabel ? first.children : undefined
}

export function labelNode(children: PhrasingContent[], position?: Position): RootContent {
  return { type: 'paragraph', data: { directiveLabel: true }, children, position }
}

/** What follows a block's title or a cell's caption. */
export function bodyOf(node: Block | CellNode | Captioned): RootContent[] {
  return node.children.slice(labelOf(node) ? 1 : 0)
}
