// Captions as plain text, for where no markup can stand.
import type { PhrasingContent } from 'mdast'
import { mayHaveMarkup } from '../shared/markup-signs.ts'
import { valueName } from '../shared/placeholder.ts'
import type { Joined } from './joined.ts'
import { phraseReader } from './summary.ts'

type Context = Parameters<typeof phraseReader>[0] & Pick<Joined, 'captions' | 'figures'>

/** A figure without alt text is described by its caption. */
export async function labelFigures(context: Context): Promise<void> {
  const { captions, figures, quotes } = context
  const filled = (node: PhrasingContent): string =>
    node.type === 'placeholder' ? (quotes.get(node)?.text ?? '') : 'value' in node ? node.value : ''
  let plainText: ((phrase: PhrasingContent[]) => string) | undefined
  for (const figure of figures.values()) {
    const { alt, caption } = figure
    if (alt || !caption) continue
    const phrase = captions.get(caption)
    if (phrase && mayHaveMarkup(caption)) {
      plainText ??= await phraseReader(context)
      figure.label = plainText(phrase) || undefined
    } else figure.label = phrase?.map(filled).join('') ?? caption
  }
}

/** Gives a function that says what a reader sees of a caption, but leaves its placeholders for a later run to fill. */
export async function unfilledReader(context: Context): Promise<Joined['unfilledText']> {
  if (![...context.captions.keys()].some(mayHaveMarkup)) return undefined
  const quotes: Joined['quotes'] = new Map()
  for (const [node, { key, spec }] of context.quotes)
    quotes.set(node, { key, spec, text: `{{${valueName({ key, spec })}}}` })
  return phraseReader({ ...context, quotes })
}
