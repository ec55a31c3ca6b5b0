import type { RootContent } from 'mdast'
import type { Joined, Summary } from '../join/joined.ts'
import { isFormula } from '../join/page-nodes.ts'
import { isStatement } from '../lesson/labels.ts'
import { isClaimed } from '../lesson/nodes.ts'
import type { Feature } from './article.ts'

/** `summary` has the references in formulas too, which only rendering finds. */
export function bookFeatures({ nodes, numbered, footnotes, sources }: Joined, summary: Summary): Feature[] {
  const isBook = nodes.some(needsBookStyles) || [...numbered.values()].some(({ kind }) => kind === 'table')
  const hasPreviews = summary.references?.length || footnotes.size || sources?.listed.length
  return [...(isBook ? ['book' as const] : []), ...(hasPreviews ? ['previews' as const] : [])]
}

function needsBookStyles(node: RootContent): boolean {
  if (node.type === 'containerDirective') return isStatement(node.name) && !isClaimed(node)
  return node.type === 'captioned' || (isFormula(node) && !!node.data?.attributes?.id)
}
