import type { Element, ElementContent } from 'hast'

/** What plugins are shown in place of something that Showwork renders in its own way. */
export interface StandIn {
  element: Element
  /** For search and the contents, once the plugins are done. */
  data?: Element['data']
  /** Adds what parsing the HTML has dropped. */
  prepare?(parsed: Element): void
  /** Takes the element as the plugins have left it. */
  finish(left: Element): ElementContent | ElementContent[]
}

/** The text of an element that holds nothing else. */
export function onlyText({ children }: Element): string | undefined {
  const texts = children.filter((child) => child.type === 'text')
  return texts.length === children.length ? texts.map(({ value }) => value).join('') : undefined
}
