import type { Workbench } from '../live/main.ts'
import type { Manifest, Published } from '../program.ts'
import { all, button, make, statusLine, tell } from './dom.ts'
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
  /** Puts back the published code, and keeps the edit for Undo. */
  reset(): void
  beforeReset(): string | undefined
  /** Notes the edit whose results the page shows. Where that is not the cell's code, the page offers to run it. */
  setRan(code: string | undefined): void
  /** Called when the code changes other than by `save`: by Reset or Undo, or in another tab. */
  onreplace?: () => void
  /** Records that its exercise has passed the check. */
  solve(): void
}

/** Returns what "Download my notebook" does. */
export function addCellButtons(manifest: Manifest, work: Work): (pressed: HTMLElement, status: HTMLElement) => unknown {
  const parts = partsOf(manifest)
  const failure = say('workOffline')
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
      failure.remove()
      await job(workbench)
    } catch (thrown) {
      tell(status, failure, 'bad')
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
  return (pressed, status) => atWorkbench(pressed, status, (ready) => ready.download(status))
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

  const undo = button('doUndo', say('workUndo'), () => {
    work.set(key, { code: work.get(key).beforeReset, beforeReset: undefined })
    buttons.Run.focus()
  })
  const runNow = button('', say('workRunNow'), () => {
    buttons.Run.focus({ preventScroll: true })
    buttons.Run.click()
  })
  const offer = make('p', 'unrun', say('workUnrun'), ' ', runNow)
  let edit: string | undefined
  /** The edit whose results the page shows. */
  let ran: string | undefined
  let isTyping = false

  function showOffer(mayAppear: boolean): void {
    if (edit === ran) offer.remove()
    // An exercise's cells have no published results to mistake for the learner's.
    else if (mayAppear && !element.dataset.role) row.after(offer)
  }

  const view: CellView = {
    position: Number(element.dataset.cell),
    element,
    buttons,
    status: statusLine(),
    edit: () => edit,
    save(changed) {
      isTyping = true
      work.set(key, { code: changed })
      isTyping = false
      if (exercise) work.set(exercise.id, { started: true })
    },
    reset: () => edit !== undefined && work.set(key, { code: undefined, beforeReset: edit }),
    beforeReset: () => work.get(key).beforeReset?.toString(),
    setRan(shown) {
      ran = shown
      showOffer(true)
    },
    solve: () => exercise && work.set(exercise.id, { solved: true }),
  }
  buttons.Stop.hidden = buttons.Reset.hidden = true
  const shown = actions.flatMap((action) => (action !== 'Check' || exercise ? buttons[action] : []))
  const row = make('div', 'actions', ...shown, undo, view.status, badge)
  const above = code.parentElement === element ? code : code.parentElement
  above?.after(row)

  work.watch(key, (saved, isOwn) => {
    const before = edit
    edit = saved.code?.toString()
    source.replaceChildren(...(edit === undefined ? published : [edit]))
    badge.hidden = edit === undefined
    buttons.Reset.hidden &&= badge.hidden
    undo.hidden = edit !== undefined || saved.beforeReset === undefined
    const isReplaced = !(isOwn && isTyping)
    showOffer(isReplaced)
    if (isReplaced && edit !== before) view.onreplace?.()
  })
  return view
}
