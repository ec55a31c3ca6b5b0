import { make } from './dom.ts'
import { storedItems } from './stored.ts'
import { say } from './words.ts'
import type { Work } from './work.ts'

/** The code and notes whose cells and questions the author has since changed, for the learner to copy from. */
export function earlierWork(lesson: string, work: Work): HTMLElement | undefined {
  const texts = storedItems(lesson).flatMap((item) => {
    const { code, note, beforeReset } = work.get(item)
    return (!work.isWatched(item) && (code ?? note ?? beforeReset)) || []
  })
  if (texts.length === 0) return undefined
  const blocks = texts.map((text) => Object.assign(make('pre', '', make('code', '', String(text))), { tabIndex: 0 }))
  return make('div', 'prose earlier', make('details', '', make('summary', '', say('workEarlier')), ...blocks))
}
