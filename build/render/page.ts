import type { ElementContent } from 'hast'
import type { Parent, PhrasingContent, RootContent } from 'mdast'
import type { State } from 'mdast-util-to-hast'
import type { Recording } from '../executor/recording.ts'
import type { Lesson } from '../lesson/lesson.ts'
import type { Reading } from '../lesson/reading.ts'
import type { Diagnostic } from '../shared/diagnostic.ts'
import type { StringKey, Strings } from '../strings/strings.ts'
import { interfaceHtml } from '../strings/variants.ts'
import type { Figures } from './figures.ts'
import type { Grammar } from './highlight/highlighter.ts'
import type { Links } from './links.ts'
import type { Typeset } from './math.ts'
import type { Practice } from './practice.ts'
import type { Survey } from './survey.ts'
import { raw } from './tree.ts'
import type { Values } from './values.ts'

/** What a handler may consult, and where in the page it is. */
export interface Page {
  readonly lesson: Lesson
  readonly recording: Recording
  readonly reading: Reading
  /** Diagnostics that no longer hold, since a plugin has taken over what they were about. */
  readonly withdrawn: Set<Diagnostic>
  readonly survey: Survey
  readonly values: Values
  readonly figures: Figures
  readonly links: Links
  readonly practice: Practice
  readonly grammars: ReadonlyMap<string, Grammar | undefined>
  readonly typeset?: Typeset
  /** In the language of the text around. */
  readonly words: Strings
  /** Inside a link or a control, where no link may stand. */
  readonly linkless?: boolean
}

/** Renders one type of node. */
export type Handler<Node> = (
  state: State,
  node: Node,
  page: Page,
  parent?: Parent,
) => ElementContent | ElementContent[] | undefined

const pages = new WeakMap<State, Page>()

export function pageOf(state: State): Page {
  return pages.get(state) as Page
}

export function enter(state: State, page: Page): void {
  pages.set(state, page)
}

/** Runs `render` so that the handlers which it reaches are given `page`. */
export function within<Result>(state: State, page: Page, render: () => Result): Result {
  const outer = pageOf(state)
  enter(state, page)
  const result = render()
  enter(state, outer)
  return result
}

export function all(state: State, children: (RootContent | PhrasingContent)[]): ElementContent[] {
  return state.all({ type: 'root', children })
}

export function allLinkless(state: State, children: (RootContent | PhrasingContent)[]): ElementContent[] {
  return within(state, { ...pageOf(state), linkless: true }, () => all(state, children))
}

/** Words of the interface, which follow the reader's choice of language. */
export function say(page: Page, key: StringKey): ElementContent {
  return raw(interfaceHtml(page.lesson.settings, key), '')
}
