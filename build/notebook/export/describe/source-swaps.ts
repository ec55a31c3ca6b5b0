// The list of sources, for notebooks and scripts. It is in no lesson's text, so `import` drops it again.
import type { PhrasingContent } from 'mdast'
import { normalizeUri } from 'micromark-util-sanitize-uri'
import type { PageSources } from '../../../citations/page-sources.ts'
import type { Joined } from '../../../join/joined.ts'
import type { SourceList } from '../../../lesson/citation.ts'
import { escapeMarkdown } from '../../../shared/escape.ts'
import { strings } from '../../../strings/strings.ts'
import type { ProseBlock, Swap } from '../../description.ts'
import { lineEnd, lineStart } from '../../offsets.ts'
import type { Swaps } from './swaps.ts'

type Forms = Required<Pick<Swap, 'shown' | 'plain'>>

/** In the place that the author gave it: a block of its own, whose lines it drops, or an empty section. */
export function listSources(node: SourceList, sources: PageSources, swaps: Swaps): void {
  const { source } = swaps
  const { from, to } = swaps.spanOf(node)
  const { shown, plain } = sourceListText(sources)
  if (node.home !== 'block') swaps.reword(to, to, `\n\n${shown}`, `\n\n${plain}`)
  else {
    const closer = source.indexOf(':::', lineStart(source, to))
    swaps.group(from, [swaps.reword(from, lineEnd(source, from), ''), swaps.reword(closer, to, `\n${shown}`, plain)])
  }
}

/** As Markdown, and as plain text. */
function sourceListText({ listed }: PageSources): Forms {
  const list = (write: (phrase: PhrasingContent[]) => string): string =>
    listed.map(({ phrase }) => `- ${write(phrase)}`).join('\n')
  return { shown: list(markdownOf), plain: list(plainOf) }
}

/** The list, if it belongs at the end, where the lesson may have a cell and no prose to add it to. */
export function closingSources({ lesson, sources }: Joined): ProseBlock[] {
  if (!sources?.list || sources.list.position) return []
  const { shown, plain } = sourceListText(sources)
  const { references } = strings(lesson.settings)
  const heading = (text: string): string => (sources.list?.home ? '' : `## ${text}\n\n`)
  const part = { typed: '', shown: heading(escapeMarkdown(references)) + shown, plain: heading(references) + plain }
  return [{ kind: 'prose', gap: '', ids: [], parts: [part] }]
}

/** Tags stand for emphasis, since asterisks beside punctuation may not count. */
function markdownOf(phrase: PhrasingContent[]): string {
  const write = (node: PhrasingContent): string => {
    if (node.type === 'inlineMath') return `$${node.value}$`
    if (!('children' in node)) return 'value' in node ? escapeMarkdown(node.value) : ''
    const inner = markdownOf(node.children as PhrasingContent[])
    if (node.type === 'link') return `[${inner}](${normalizeUri(node.url).replace(/[()]/g, '\\$&')})`
    const tag = node.data?.hName ?? (node.type === 'strong' ? 'b' : 'i')
    return `<${tag}>${inner}</${tag}>`
  }
  return phrase.map(write).join('')
}

function plainOf(phrase: PhrasingContent[]): string {
  const write = (node: PhrasingContent): string => {
    if (node.type === 'inlineMath') return `$${node.value}$`
    return 'children' in node ? plainOf(node.children as PhrasingContent[]) : 'value' in node ? node.value : ''
  }
  return phrase.map(write).join('')
}
