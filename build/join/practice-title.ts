import type { RootContent } from 'mdast'
import { type Block, bodyOf, labelOf } from '../lesson/nodes.ts'
import { openingOf } from './practice.ts'

type TextOf = (phrase: RootContent[], lang?: string) => string

/** What the practice page calls a block: its title, or else its opening words. Each language gets the best that it has. */
export function practiceTitle(
  block: Block,
  others: string[],
  textOf: TextOf,
): { title: string; translations?: Record<string, string> } {
  const [label, opening] = [labelOf(block) ?? [], openingOf(block)]
  const shortened = (text: string): string => text.replace(/^(.{20,100})\s.{20,}$/u, '$1…')
  const title = textOf(label)
  const translations = others.flatMap((lang) => {
    const text = title
      ? textOf(versionsIn(label, lang), lang)
      : shortened(textOf(versionsIn([...opening, ...paragraphsAfter(block, opening)], lang), lang))
    return text ? [[lang, text]] : []
  })
  return {
    title: title || shortened(textOf(opening)),
    translations: translations.length > 0 ? Object.fromEntries(translations) : undefined,
  }
}

function versionsIn(nodes: RootContent[], lang: string): RootContent[] {
  return nodes.flatMap((node): RootContent[] =>
    node.data?.translation === lang && 'children' in node ? node.children : [],
  )
}

/** The translations that stand as paragraphs of their own, after the one whose children are `opening`. */
function paragraphsAfter(block: Block, opening: RootContent[]): RootContent[] {
  const body = bodyOf(block)
  const after = body.slice(body.findIndex((node) => node.type === 'paragraph' && node.children === opening) + 1)
  const end = after.findIndex((node) => !node.data?.translation)
  return end < 0 ? after : after.slice(0, end)
}
