import { all } from '../../../theme/client/dom.ts'
import { said } from '../words.ts'
import { changedSentences } from './sentences.ts'

const mostSentences = 2

/** What a screen reader says when a drag rests: how the text now reads, and how much else has changed. */
export function summaryOf(changes: number): string {
  if (changes === 0) return said('liveAsPublished')
  const quoted = changedSentences()
  const sentences = quoted ? all('li', quoted).slice(0, mostSentences) : []
  return [...sentences.map(({ textContent }) => textContent), said('liveChanges', { n: changes })].join(' ')
}
