import type { Workbench } from '../live/main.ts'
import type { Manifest, Published } from '../program.ts'
import { all, button, make, statusLine } from './dom.ts'
import { partsOf } from './parts.ts'
import { say } from './words.ts'
import type { Work } from './work.ts'

export type Action = 'Run' | 'Edit' | 'Check' | 'Reset' | 'Stop'

/** A cell that has buttons. */
export interface CellView {
  position: number
  element: HTMLElement
  buttons: Record<Action, HTMLButtonElement>
  status: HTMLElement
  /** The reader's code, if it differs from the published. */
  edit(): string | undefined
  save(code: string | undefined): void
  /** Records that its exercise has passed the check. */
  solve(): void
}

/** Returns what "Download my notebook" does. */
export function addCellButtons(manifest: Manifest, work: Work): (pressed: HTMLElement, status: HTMLElement) => unknown {
  const parts = partsOf(manifest)
  let workbench: Workbench | undefined

  async function atWorkbench(
    pressed: HTMLElement,
    status: HTMLElement,
    job: (ready: Workbench) => unknown,
  ): Promise<void> {
    pressed.ariaBusy = 'true'
    try {
      const [live, published] = await Promise.all([
        parts.shared<typeof import('../live/main.ts')>('live.js'),
        parts.own<Published>(manifest.url),
        parts.shared('live.css'),
      ])
      workbench ??= live().openWorkbench(published(), manifest, views, parts)
      await job(workbench)
    } catch (thrown) {
      status.className = 'status bad'
      status.replaceChildren(say('workOffline'))
      console.error(thrown)
    }
    pressed.ariaBusy = null
  }

  function act(action: Action, view: CellView): unknown {
    // The largest file need not wait for the others.
    if (action !== 'Reset' && action !== 'Stop') parts.shared(action === 'Edit' ? 'editor.js' : 'engine.js')
    return atWorkbench(view.buttons[action], view.status, (ready) => ready[action](view))
  }

  const views = all('[data-cell]').flatMap((element) => {
    const key = manifest.cells[Number(element.dataset.cell)]
    return key ? viewOf(element, key, work, act) : []
  })
  return (pressed, status) => atWorkbench(pressed, status, (ready) => ready.download())
}

function viewOf(
  element: HTMLElement,
  key: string,
  work: Work,
  act: (action: Action, view: CellView) => unknown,
): CellView {
  const actions: Action[] = ['Run', 'Edit', 'Check', 'Reset', 'Stop']
  const buttons = Object.fromEntries(
    actions.map((action) => [action, button(`do${action}`, say(`work${action}`), () => act(action, view))]),
  ) as CellView['buttons']
  const exercise = element.dataset.role === 'starter' ? element.closest('[data-exercise]') : null
  const badge = make('span', 'edited', say('workEdited'))
  const code = element.querySelector('.code') as HTMLElement
  const source = code.querySelector('code') as HTMLElement
  const published = [...source.childNodes]

  // Each tab goes on with the code that it shows, whatever another saves.
  let edit = work.get(key).code?.toString()
  function show(): void {
    source.replaceChildren(...(edit === undefined ? published : [edit]))
    badge.hidden = edit === undefined
  }

  const view: CellView = {
    position: Number(element.dataset.cell),
    element,
    buttons,
    status: statusLine(),
    edit: () => edit,
    save(changed) {
      edit = changed
      work.set(key, { code: edit })
      if (exercise) work.set(exercise.id, { started: true })
      show()
    },
    solve() {
      if (exercise) work.set(exercise.id, { solved: true })
      exercise?.classList.add('solved')
    },
  }
  show()
  buttons.Stop.hidden = true
  buttons.Reset.hidden = edit === undefined
  const shown = actions.flatMap((action) => (action !== 'Check' || exercise ? buttons[action] : []))
  const above = code.parentElement === element ? code : code.parentElement
  above?.after(make('div', 'actions', ...shown, view.status, badge))
  return view
}
