import type { PhrasingContent, RootContent } from 'mdast'
import type { Citation, SourceList } from '../lesson/citation.ts'
import type { Place } from '../shared/diagnostic.ts'
import type { Strings } from '../strings/strings.ts'
import { citationParts, type Lettered } from './labels.ts'

export interface ListedSource extends Lettered {
  /** Of its entry on the page. */
  id: string
  phrase: PhrasingContent[]
  /** By language, where one of the page's words it differently. */
  translations: Record<string, PhrasingContent[]>
  /** In its file. */
  place: Place
}

/** The sources that a page cites. Other code reaches the style through this, and so need not load it. */
export class PageSources {
  /** In the order of the list. */
  readonly listed: ListedSource[]
  /** Where they are listed. */
  readonly list?: SourceList
  /** Of the heading that the list brings, if the author gave it none. */
  readonly headingId?: string
  readonly #byKey: Map<string | undefined, ListedSource>

  constructor(
    byKey: Map<string, ListedSource>,
    listed: ListedSource[],
    nodes: RootContent[],
    claim: (id: string) => string,
  ) {
    this.#byKey = byKey
    this.listed = listed
    this.list = listed.length > 0 ? nodes.find((node) => node.type === 'sourceList') : undefined
    if (this.list && !this.list.home) this.headingId = claim('references')
  }

  of({ key }: Citation): ListedSource | undefined {
    return this.#byKey.get(key)
  }

  /** What a citation reads as: before its link, in it, and after it. */
  parts(node: Citation, words: Strings): [string, string, string] {
    return citationParts(node, this.of(node), words)
  }

  text(node: Citation, words: Strings): string {
    return this.parts(node, words).join('')
  }
}
