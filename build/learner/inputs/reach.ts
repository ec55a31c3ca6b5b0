// All that a page with controls does until the reader reaches for one.
import { all, pageData } from '../../theme/client/dom.ts'
import type { AddControls } from '../page/cells.ts'
import type { Controls } from '../page/controls.ts'
import { say } from '../page/words.ts'
import type { Manifest } from '../program.ts'
import { isApproach, type Missed, onControlEvents } from './events.ts'
import { inputOf, showHandles } from './handles.ts'
import { tellAt } from './note.ts'

/** What the reader does while `inputs.js` loads is kept for it, so that not even a first drag is lost. */
export const awaitReach: AddControls = (parts, work, actions) => {
  const missed: Missed[] = []
  // `dev` shows a lesson that is still running, or broken, with nothing to run.
  const canRun = pageData<Manifest>('sw:cells')?.url
  let controls: Controls | undefined

  function loadLesson(): ReturnType<typeof actions> {
    if (!canRun) return new Promise(() => {})
    // The largest file need not wait for the others. The run reports it if it fails.
    parts.shared('engine.js')
    return actions()
  }

  async function load(): Promise<Controls> {
    const part = await parts.shared<typeof import('./main.ts')>('inputs.js')
    controls ??= part().startControls({
      work,
      actions: loadLesson,
      words: pageData('sw:words') ?? [],
      missed,
    })
    return controls
  }

  const query = new URLSearchParams(location.search)
  let isLinked = /seed=/.test(location.search)
  for (const row of all('[data-input]')) {
    const input = inputOf(row)
    isLinked ||= query.has(input.key)
    showHandles(row, input, input.control.initial, (quote) => quote.textContent)
  }
  onControlEvents((event) => {
    if (controls) return
    missed.push([event, (event.target as HTMLInputElement).value])
    if (event.type === 'pointermove') return
    load().catch(() => isApproach(event) || tellAt(event.target as Element, say('workOffline')))
  })
  work.watch('inputs', ({ settings, seed }) => {
    if (settings || seed || isLinked) load().catch(console.error)
  })
  return load
}
