// Loaded only once a run gives a caption or a label with a formula that the build did not see.
import type { Literal } from 'hast'
import type { Quote } from '../../../join/joined.ts'
import { placeholdersIn } from '../../../join/quotes.ts'
import { texConverter } from '../../../join/tex.ts'
import type { Formula, Placeholder } from '../../../lesson/nodes.ts'
import { splitPlaceholders } from '../../../lesson/placeholders.ts'
import { positionAt } from '../../../lesson/places.ts'
import { formulaMarkup } from '../../../render/math.ts'
import { all, parsed } from '../../../theme/client/dom.ts'
import type { PublishedMacros } from '../../program.ts'

type Written = PublishedMacros['formulas'][number]

/** Nothing, for TeX that is not valid. `quoteOf` gives nothing for braces that are TeX's own. */
export async function typeset(
  written: Written,
  macros: PublishedMacros | undefined,
  quoteOf: (placeholder: Placeholder) => Quote | undefined,
): Promise<Element | undefined> {
  const node = formulaAt(written)
  const nodes = [...(macros?.formulas.map(formulaAt) ?? []), node]
  const quotes = new Map<Placeholder, Quote>()
  for (const placeholder of nodes.flatMap(placeholdersIn)) {
    const quote = quoteOf(placeholder)
    if (quote) quotes.set(placeholder, quote)
  }
  const context = { lesson: { settings: { macros: macros?.config } }, nodes, quotes }
  const converted = (await texConverter(context, { file: '', source: '', diagnostics: [] }))(node)
  if (!converted || converted.invalid) return undefined
  const math = parsed((formulaMarkup(node, converted, false) as Literal).value)
  return [math, ...all('*', math)].every(isInert) ? math : undefined
}

/** Lines only put the formulas in order. */
function formulaAt({ tex, cellsAbove }: Written): Formula {
  const parts = splitPlaceholders(tex, undefined, true)
  return { type: 'inlineMath', value: tex, parts, position: positionAt(cellsAbove, 1, 1) }
}

/** The TeX may come from a link that a stranger made, so Temml's escaping is not the only guard. */
function isInert(element: Element): boolean {
  const hasCode = element.getAttributeNames().some((name) => /^on|href$/.test(name))
  return /^(?:span|m[a-z]+)$/.test(element.localName) && !hasCode
}
