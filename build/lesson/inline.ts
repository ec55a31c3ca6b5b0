// A reader's browser loads this too, once a run gives a caption that the build did not see.
import type { Paragraph, PhrasingContent, Root } from 'mdast'
import type { Processor } from 'unified'
import { plainPhrase, splitPlaceholders } from './placeholders.ts'

declare module 'unist' {
  interface Data {
    /** On a node of a caption, which has no source in the lesson: its Markdown. */
    typed?: string
  }
}

/** After a word no block can start, so `1. place` and `# of cases` are text. */
const opening = 'x '
const runsScript = /^(?:javascript|vbscript|data):/i

/** Inline Markdown without raw HTML. `isDefined` says whether a label such as `[^note]` or `[site]` has a definition. */
export function parseInline(
  text: string,
  processor: Processor,
  isDefined: (label: string) => boolean,
): PhrasingContent[] {
  const line = text.trim().replace(/\s+/g, (space) => (/[\r\n]/.test(space) ? ' ' : space))
  const labels = [...new Set(line.match(/\[[^[\]]+\]/g))].filter(isDefined)
  const source = [opening + line, ...labels.map((label) => `${label}: x`)].join('\n\n')
  const [paragraph, ...definitions] = (processor.parse(source) as Root).children
  // `^[A note]` has no place among the page's footnotes, so it stays where it is. Its definition is not in `source`.
  const inlineNotes = new Map(
    definitions.flatMap((node) =>
      node.type === 'footnoteDefinition' && !node.position
        ? [[node.identifier, (node.children[0] as Paragraph).children]]
        : [],
    ),
  )

  function finish(node: PhrasingContent): PhrasingContent[] {
    const { start, end } = node.position ?? {}
    const typed = source.slice(Math.max(start?.offset ?? 0, opening.length), end?.offset)
    // `vector<std::string>` has the form of an autolink.
    const isTag = node.type === 'link' && /^<(?!https?:|[^:]*@)/i.test(typed)
    // The ends of `[a span]{.class}` are HTML too.
    if (node.type === 'html' || isTag) return typed.startsWith('<') ? plainPhrase(typed) : []
    // A caption may come from data, and must not bring a script with it.
    if (node.type === 'link' && runsScript.test(node.url.replace(/[\s\p{Cc}]/gu, ''))) return plainPhrase(typed)
    const note = node.type === 'footnoteReference' && inlineNotes.get(node.identifier)
    if (note) return [{ type: 'text', value: ' (' }, ...note.flatMap(finish), { type: 'text', value: ')' }]
    if (node.type === 'inlineMath')
      Object.assign(node, { display: false, parts: splitPlaceholders(node.value, undefined, true) })
    if ('children' in node) node.children = (node.children as PhrasingContent[]).flatMap(finish)
    if (node.data && 'alt' in node.data) node.data.alt = node.data.alt?.flatMap(finish)
    return [Object.assign(node, { position: undefined, data: { ...node.data, typed } })]
  }

  const { children } = paragraph as Paragraph
  const [first] = children
  if (first?.type === 'text') first.value = first.value.slice(opening.length)
  return children.filter((node) => node.type !== 'text' || node.value).flatMap(finish)
}
