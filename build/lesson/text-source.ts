import type { Text } from 'mdast'
import type { Position } from './nodes.ts'
import { type Locate, locator, type Source } from './places.ts'

declare module 'mdast' {
  interface TextData {
    /** On one line that was split from a text node: the position of that whole node. */
    whole?: Position
  }
}

interface TextSource {
  /** With its backslashes and entities, which tell a mark that was escaped from one that was not. */
  text: string
  offset: number
  locate: Locate
}

/** Returns the source of text nodes, each range only once. Text from the front matter or a plugin has none. */
export function textSource(source: Source): (node: Text) => TextSource | undefined {
  const seen = new Set<number>()
  return (node) => {
    const { start, end } = node.position ?? node.data?.whole ?? {}
    if (start?.offset === undefined || seen.has(start.offset)) return undefined
    seen.add(start.offset)
    const text = source.source.slice(start.offset, end?.offset)
    return { text, offset: start.offset, locate: locator(source, start, text) }
  }
}
