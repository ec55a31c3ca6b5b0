// Loaded only once a run gives a caption or a label with a formula that the build did not see.
import type { Literal } from 'hast'
import type { Quote } from '../../../join/joined.ts'
import { placeholdersIn } from '../../../join/quotes.ts'
import { texConverter } from '../../../join/tex.ts'
import type { Formula, Placeholder } from '../../../lesson/nodes.ts'
import { formulaMarkup } from '../../../render/math.ts'
import { all, parsed } from '../../../theme/client/dom.ts'

/** Nothing, for TeX that is not valid. `quoteOf` gives nothing for braces that are TeX's own. */
export async function typeset(
  formula: Formula,
  quoteOf: (placeholder: Placeholder) => Quote | undefined,
): Promise<Element | undefined> {
  const node = { ...formula, display: false }
  const quotes = new Map<Placeholder, Quote>()
  for (const placeholder of placeholdersIn(node)) {
    const quote = quoteOf(placeholder)
    if (quote) quotes.set(placeholder, quote)
  }
  const converted = (
    await texConverter(
      { lesson: { settings: {} }, nodes: [], quotes },
      { file: '', source: node.value, diagnostics: [] },
    )
  )(node)
  if (!converted || converted.invalid) return undefined
  const math = parsed((formulaMarkup(node, converted, false) as Literal).value)
  return [math, ...all('*', math)].every(isInert) ? math : undefined
}

/** The TeX may come from a link that a stranger made, so Temml's escaping is not the only guard. */
function isInert(element: Element): boolean {
  const hasCode = element.getAttributeNames().some((name) => /^on|href$/.test(name))
  return /^(?:span|m[a-z]+)$/.test(element.localName) && !hasCode
}
