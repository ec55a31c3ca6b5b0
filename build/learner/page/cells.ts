import { all, button, make, statusLine, tell } from '../../theme/client/dom.ts'
import type { Actions } from '../live/main.ts'
import type { Manifest, Published } from '../program.ts'
import type { Action, CellView } from './cell-view.ts'
import { partsOf } from './parts.ts'
import { say } from './words.ts'
import type { Work } from './work.ts'

/** What "Download my notebook" does. */
type Download = (pressed: HTMLElement, status: HTMLElement) => Promise<void>

export function addCellButtons(manifest: Manifest, work: Work): Download {
  const parts = partsOf(manifest)
  const offline = say('workOffline')
  let actions: Actions | undefined

  /** Loads a script and the styles of what it shows. If either fails to load, the status line says so. */
  async function withScript<Script>(
    name: string,
    status: HTMLElement,
    use: (script: Script) => unknown,
  ): Promise<void> {
    try {
      const [script] = await Promise.all([parts.shared<Script>(name), parts.shared('live.css')])
      offline.remove()
      await use(script())
    } catch (thrown) {
      tell(status, offline, 'bad')
      console.error(thrown)
    }
  }

  async function withActions(
    pressed: HTMLElement,
    status: HTMLElement,
    job: (ready: Actions) => unknown,
  ): Promise<void> {
    pressed.ariaBusy = 'true'
    const loading = parts.own<Published>(manifest.url)
    await withScript<typeof import('../live/main.ts')>('live.js', status, async (live) => {
      const published = await loading
      actions ??= live.lessonActions(published(), manifest, views, parts, work)
      await job(actions)
    })
    pressed.ariaBusy = null
  }

  function viewOf(element: HTMLElement, position: number, key: string): CellView {
    const status = statusLine()
    const code = element.querySelector('.code') as HTMLElement

    /** `part` is the largest file that the action needs, which need not wait for the others. */
    function buttonFor(action: Action, label: Node, part?: string): HTMLButtonElement {
      const pressed = button(`do${action}`, label, () => {
        if (part) parts.shared(part)
        withActions(pressed, status, (ready) => ready[action](view))
      })
      return pressed
    }

    const run = buttonFor('Run', say('workRun'), 'engine.js')
    const edit = buttonFor('Edit', say('workEdit'), 'editor.js')
    const check = element.dataset.role === 'starter' && buttonFor('Check', say('workCheck'), 'engine.js')
    const view: CellView = { position, key, element, run, status, button: buttonFor }
    const above = code.parentElement === element ? code : code.parentElement
    above?.after(make('div', 'actions', run, edit, check, status))

    // A saved edit appears together with its marks and buttons. `SavedEdit` then replaces this watcher.
    work.watch(key, ({ code, beforeReset }) => {
      if ((code ?? beforeReset) === undefined) return
      withScript<typeof import('../live/saved.ts')>('saved.js', status, (saved) => saved.showSavedEdit(view, work))
    })
    return view
  }

  const views = all('[data-cell]').flatMap((element) => {
    const position = Number(element.dataset.cell)
    const key = manifest.cells[position]
    return key ? viewOf(element, position, key) : []
  })
  return (pressed, status) => withActions(pressed, status, (ready) => ready.download(status))
}
