import type { RootContent } from 'mdast'
import type { Placeholder } from '../lesson/nodes.ts'
import { plainPhrase } from '../lesson/placeholders.ts'
import { addError, type Reporter } from '../lesson/reporter.ts'
import { hasPath } from '../shared/placeholder.ts'
import type { Visible } from './cells.ts'
import type { QuotedTexts } from './fill.ts'
import type { Joined } from './joined.ts'
import { isFormula } from './page-nodes.ts'

/** In characters. Each placeholder repeats its value, so a page could grow as the square of its lesson. */
export const mostQuoted = 20_000_000

export function reportTooMuchQuoted(placeholder: Placeholder, reporter: Reporter): void {
  const message = 'The placeholders up to here quote more than 20 MB of values.'
  addError(reporter, 'limit', placeholder, message, 'Quote a long value once, or record a shorter one.')
}

/** The node itself, or what may be placeholders in its TeX. */
export function placeholdersIn(node: RootContent): Placeholder[] {
  if (isFormula(node)) return (node.parts ?? []).filter((part) => typeof part !== 'string')
  return node.type === 'placeholder' ? [node] : []
}

/** The keys with a path that are on the page: in its nodes, and in its figures' alt texts. */
export function keysWithPaths({ nodes, results }: Visible): string[] {
  const outputs = [...results.values()].flatMap((shown) => shown?.outputs ?? [])
  const phrases = outputs.flatMap((output) => ('alt' in output && output.alt ? plainPhrase(output.alt) : []))
  return [...nodes, ...phrases].flatMap(placeholdersIn).flatMap(({ key }) => (hasPath(key) ? key : []))
}

export function quotedTexts({ quoted }: Pick<Joined, 'quoted'>): QuotedTexts | undefined {
  const texts = [...quoted].map(([name, { text, isNumber }]) => [name, isNumber ? { number: text } : text])
  return texts.length > 0 ? Object.fromEntries(texts) : undefined
}
