// Captions and labels as the HTML and Markdown that Jupyter shows, with their values left open.
import type { PhrasingContent } from 'mdast'
import type { Joined } from '../../../join/joined.ts'
import type { Placeholder } from '../../../lesson/nodes.ts'
import { escapeHtml, escapeMarkdown } from '../../../shared/escape.ts'
import { mayHaveMarkup } from '../../../shared/markup-signs.ts'
import type { ExportedCaptions, Part, ValuePart } from '../../description.ts'
import { definitionsFor } from './formula-swaps.ts'
import { valuePart } from './value-parts.ts'

const tags: Record<string, string> = { emphasis: 'em', strong: 'strong', delete: 'del' }

const asMarkdown = (text: string): Part => ({ typed: text, shown: escapeMarkdown(text) })

export function exportedCaptions(joined: Joined): ExportedCaptions | undefined {
  const { captions, unfilledText } = joined
  if (!unfilledText) return undefined
  const marked = [...captions].filter(([typed]) => mayHaveMarkup(typed))
  return Object.fromEntries(
    marked.map(([typed, phrase]) => [typed, { html: partsOf(phrase, 'html', joined), text: unfilledText(phrase) }]),
  )
}

/** An input's label in the lesson's own language, for a line of Markdown. */
export function labelParts(key: string, joined: Joined): Part[] {
  const label = joined.inputs.get(key)?.control.label
  const phrase = joined.captions.get(label ?? '')?.filter(({ data }) => !data?.translation)
  return phrase ? partsOf(phrase, 'markdown', joined) : [asMarkdown(label ?? key)]
}

function partsOf(phrase: PhrasingContent[], within: 'html' | 'markdown', joined: Joined): Part[] {
  const isHtml = within === 'html'
  // A dollar sign alone in an element opens no formula.
  const asText = (text: string): Part =>
    isHtml ? escapeHtml(text).replaceAll('$', '<span>$</span>') : asMarkdown(text)
  const asTex = (tex: string): string => (isHtml ? escapeHtml(tex) : tex)

  function value(node: Placeholder, scope: ValuePart['within']): Part {
    return joined.quotes.has(node) ? valuePart(node, scope, joined) : asTex(node.value)
  }

  function one(node: PhrasingContent): Part[] {
    if (node.type === 'text') return [asText(node.value)]
    if (node.type === 'placeholder') return [value(node, within)]
    if (node.type === 'inlineCode') return ['<code>', asText(node.value), '</code>']
    if (node.type === 'inlineMath')
      return [
        `$${asTex(definitionsFor(node, joined))}`,
        ...(node.parts ?? []).map((part) => (typeof part === 'string' ? asTex(part) : value(part, 'tex'))),
        '$',
      ]
    if (!('children' in node)) return [asText(joined.unfilledText?.([node]) ?? '')]
    const children = (node.children as PhrasingContent[]).flatMap(one)
    const url = joined.urls.get(node) ?? ''
    if (/^https?:/i.test(url)) return [`<a href="${escapeHtml(url)}">`, ...children, '</a>']
    if (node.data?.translation) return [`<br><span lang="${node.data.translation}">`, ...children, '</span>']
    const tag = tags[node.type]
    return tag ? [`<${tag}>`, ...children, `</${tag}>`] : children
  }
  return phrase.flatMap(one)
}
