import { all } from '../../../theme/client/dom.ts'
import { said } from '../words.ts'
import { changedSentences } from './sentences.ts'

const mostSentences = 2

/** What a screen reader says when a drag rests: the dock's notices, or else how the text now reads. */
export function summaryOf(notices: HTMLElement[], changes: number): string {
  if (notices.length > 0) return notices.map(spoken).join(' ')
  if (changes === 0) return said('liveAsPublished')
  const quoted = changedSentences()
  const sentences = quoted ? all('li', quoted).slice(0, mostSentences).map(spoken) : []
  return [...sentences, said('liveChanges', { n: changes })].join(' ')
}

function spoken(element: HTMLElement): string {
  return element.textContent
}
