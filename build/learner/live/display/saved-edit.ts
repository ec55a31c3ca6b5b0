import { highlight } from '../../../render/highlight/highlighter.ts'
import { scriptGrammar } from '../../../render/highlight/script-grammar.ts'
import { button, make } from '../../../theme/client/dom.ts'
import type { CellView } from '../../page/cell-view.ts'
import type { Item, Work } from '../../page/work.ts'
import { say } from '../words.ts'

/** `saved.js` and `live.js` each have a copy of this module, so a cell's one instance is kept on its view. */
export function savedEditOf(view: CellView & { saved?: SavedEdit }, work: Work): SavedEdit {
  view.saved ??= new SavedEdit(view, work)
  return view.saved
}

/** A cell's saved edit, as the page shows it: the code, its badge, Reset, Undo and the offer to run. */
export class SavedEdit {
  /** The reader's code, if it differs from the published. */
  code: string | undefined
  /** Called when the code changes other than by `save`: by Reset or Undo, or in another tab. */
  onreplace?: () => void
  readonly #view: CellView
  readonly #work: Work
  readonly #exercise: string | undefined
  readonly #source: HTMLElement
  readonly #published: Node[]
  readonly #badge = make('span', 'badge edited', say('liveEdited'))
  readonly #reset: HTMLElement
  readonly #undo: HTMLElement
  readonly #offer: HTMLElement
  /** The edit whose results the page shows. */
  #ran: string | undefined
  #isTyping = false

  constructor(view: CellView, work: Work) {
    const { element, key, run, status } = view
    this.#view = view
    this.#work = work
    this.#exercise = element.dataset.role === 'starter' ? element.closest('[data-exercise]')?.id : undefined
    this.#source = element.querySelector('.code code') as HTMLElement
    this.#published = [...this.#source.childNodes]
    this.#reset = Object.assign(view.button('Reset', say('liveReset')), { hidden: true })
    this.#undo = button('doUndo', say('liveUndo'), () => {
      work.set(key, { code: this.beforeReset, beforeReset: undefined })
      run.focus()
    })
    const runNow = button('', say('liveRunNow'), () => {
      run.focus({ preventScroll: true })
      run.click()
    })
    this.#offer = make('p', 'unrun', say('liveUnrun'), ' ', runNow)
    status.before(this.#reset, this.#undo)
    status.after(this.#badge)
    work.watch(key, (saved, isOwn) => this.#show(saved, isOwn && this.#isTyping))
    // The offer does not interrupt typing, but must be there in print and after Back.
    for (const type of ['beforeprint', 'pagehide']) addEventListener(type, () => this.#showOffer(true))
  }

  get beforeReset(): string | undefined {
    return this.#work.get(this.#view.key).beforeReset?.toString()
  }

  save(code: string | undefined): void {
    this.#isTyping = true
    this.#work.set(this.#view.key, { code })
    this.#isTyping = false
    this.start()
  }

  /** Puts back the published code, and keeps the edit for Undo. */
  reset(): void {
    if (this.code !== undefined) this.#work.set(this.#view.key, { code: undefined, beforeReset: this.code })
  }

  showReset(): void {
    this.#reset.hidden = false
  }

  /** Notes the edit whose results the page shows. Where that is not the cell's code, the page offers to run it. */
  setRan(code: string | undefined): void {
    this.#ran = code
    this.#showOffer(true)
  }

  /** Records that the reader has tried its exercise. */
  start(): void {
    if (this.#exercise) this.#work.set(this.#exercise, { started: true })
  }

  /** Records that its exercise has passed the check. */
  solve(): void {
    if (this.#exercise) this.#work.set(this.#exercise, { solved: true })
  }

  #show(saved: Item, isTyped: boolean): void {
    const before = this.code
    this.code = saved.code?.toString()
    if (this.code === undefined) this.#source.replaceChildren(...this.#published)
    else this.#source.innerHTML = highlight(this.code, scriptGrammar(false))
    this.#badge.hidden = this.code === undefined
    if (this.code !== undefined) this.showReset()
    this.#undo.hidden = this.code !== undefined || saved.beforeReset === undefined
    this.#showOffer(!isTyped)
    if (!isTyped && this.code !== before) this.onreplace?.()
  }

  #showOffer(mayAppear: boolean): void {
    const { element, status } = this.#view
    if (this.code === this.#ran) this.#offer.remove()
    // An exercise's cells have no published results to mistake for the learner's.
    else if (mayAppear && !element.dataset.role) status.parentElement?.after(this.#offer)
  }
}
