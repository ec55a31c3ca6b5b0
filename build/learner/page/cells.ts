import { all, button, make, statusLine, tell } from '../../theme/client/dom.ts'
import type { Actions } from '../live/main.ts'
import type { Manifest, Published } from '../program.ts'
import type { Action, CellView } from './cell-view.ts'
import type { Controls } from './controls.ts'
import { type Parts, partsOf } from './parts.ts'
import { say } from './words.ts'
import type { Work } from './work.ts'

/** What "Download my notebook" does. */
type Download = (pressed: HTMLElement, status: HTMLElement) => Promise<void>

/** Returns a function that loads the page's controls. `actions` loads what runs the lesson. */
export type AddControls = (parts: Parts, work: Work, actions: () => Promise<Actions>) => () => Promise<Controls>

export function addCellButtons(manifest: Manifest, work: Work, addControls?: AddControls): Download {
  const parts = partsOf(manifest)
  /** The messages that say that loading failed. */
  const failures: HTMLElement[] = []
  let actions: Actions | undefined

  /** Loads a script and the styles of what it shows. */
  async function load<Script>(name: string): Promise<Script> {
    const [script] = await Promise.all([parts.shared<Script>(name), parts.shared('live.css')])
    return script()
  }

  async function loadActions(): Promise<Actions> {
    if (actions) return actions
    const [live, published, controls] = await Promise.all([
      load<typeof import('../live/main.ts')>('live.js'),
      parts.own<Published>(manifest.url),
      loadControls?.(),
    ])
    actions ??= live.lessonActions(published(), manifest, views, parts, work, controls)
    return actions
  }

  /** If something fails to load, the status line says so. */
  async function withLoaded<Loaded>(
    loading: Promise<Loaded>,
    status: HTMLElement,
    use: (loaded: Loaded) => unknown,
  ): Promise<void> {
    try {
      const loaded = await loading
      for (const failure of failures.splice(0)) failure.remove()
      await use(loaded)
    } catch (thrown) {
      const failure = say('workOffline')
      failures.push(failure)
      tell(status, failure, 'bad')
      console.error(thrown)
    }
  }

  async function withActions(
    pressed: HTMLElement,
    status: HTMLElement,
    job: (ready: Actions) => unknown,
  ): Promise<void> {
    pressed.ariaBusy = 'true'
    await withLoaded(loadActions(), status, job)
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
      withLoaded(load<typeof import('../live/saved.ts')>('saved.js'), status, (saved) =>
        saved.showSavedEdit(view, work),
      )
    })
    return view
  }

  const views = all('[data-cell]').flatMap((element) => {
    const position = Number(element.dataset.cell)
    const key = manifest.cells[position]
    return key ? viewOf(element, position, key) : []
  })
  const loadControls = addControls?.(parts, work, loadActions)
  return (pressed, status) => withActions(pressed, status, (ready) => ready.download(status))
}
