import type { ElementContent } from 'hast'
import type { Parent, RootContent } from 'mdast'
import type { State } from 'mdast-util-to-hast'
import type { Joined } from '../join/joined.ts'
import type { TexConverter } from '../join/tex.ts'
import type { StringKey, Strings } from '../strings/strings.ts'
import { interfaceHtml } from '../strings/variants.ts'
import type { PageControls } from './controls/index.ts'
import type { Grammar } from './highlight/highlighter.ts'
import { raw } from './tree.ts'

/** What a handler reads: the joined lesson, the tools that were loaded for it, and where in the page it is. */
export interface Page extends Readonly<Joined> {
  readonly grammars: ReadonlyMap<string, Grammar | undefined>
  readonly convertTex?: TexConverter
  readonly controls?: PageControls
  /** The language of the text around, and the interface's words in it. */
  readonly lang: string
  readonly words: Strings
  /** Inside a link or a control, where no link may stand. */
  readonly linkless?: boolean
}

/** Renders one type of node. */
export type Handler<Node> = (state: State, node: Node, page: Page, parent?: Parent) => ReturnType<State['one']>

const pages = new WeakMap<State, Page>()

export function pageOf(state: State): Page {
  return pages.get(state) as Page
}

/** Runs `render` so that the handlers which it reaches are given `page`. remark-rehype passes them only its `state`. */
export function within<Result>(state: State, page: Page, render: () => Result): Result {
  const outer = pageOf(state)
  pages.set(state, page)
  const result = render()
  pages.set(state, outer)
  return result
}

export function all(state: State, children: RootContent[]): ElementContent[] {
  return state.all({ type: 'root', children })
}

export function allLinkless(state: State, children: RootContent[]): ElementContent[] {
  return within(state, { ...pageOf(state), linkless: true }, () => all(state, children))
}

/** A UI string, which follows the reader's choice of language. */
export function say(page: Page, key: StringKey): ElementContent {
  return raw(interfaceHtml(page.lesson.settings, key), '')
}
