import type { Position } from '../../../executor/program.ts'
import type { VariableView } from '../../../executor/worker/messages.ts'
import { make } from '../../../theme/client/dom.ts'
import type { Editor } from '../../editor/editor.ts'
import type { CellView } from '../../page/cell-view.ts'
import type { Parts } from '../../page/parts.ts'
import type { Work } from '../../page/work.ts'
import { said, say } from '../words.ts'
import type { Numbers } from './numbers.ts'
import { OutputArea } from './outputs.ts'
import { ReportArea, reviewReports } from './report-area.ts'
import { type SavedEdit, savedEditOf } from './saved-edit.ts'
import { variablesPanel } from './variables.ts'

interface PanelHost {
  parts: Parts
  numbers: Numbers
  work: Work
  edited(): void
}

/** What running and editing add to one cell: its editor, Stop, and the place for its report. */
export class Panel {
  readonly view: CellView
  readonly saved: SavedEdit
  readonly report: ReportArea
  /** Set in an exercise, whose cells have no published output. */
  readonly ownArea?: OutputArea
  /** Its variables are shown once the reader has run it. */
  isWatched = false
  readonly #published: string
  readonly #host: PanelHost
  readonly #stop: HTMLElement
  #editor?: Editor

  constructor(view: CellView, published: string, host: PanelHost) {
    this.view = view
    this.#published = published.trimEnd()
    this.#host = host
    const { element } = view
    this.report = new ReportArea(view.status)
    view.status.parentElement?.after(this.report.alerts)
    if (element.dataset.role)
      this.ownArea = new OutputArea(element.appendChild(make('div', 'outputs')), host.numbers, false)
    const home = element.querySelector('.outputs')?.parentElement ?? element
    home.append(this.report.findings)
    this.saved = savedEditOf(view, host.work)
    this.#stop = Object.assign(view.button('Stop', say('liveStop')), { hidden: true })
    view.status.before(this.#stop)
    this.saved.onreplace = () => {
      this.#editor?.setCode(this.code)
      this.#forgetRun()
      reviewReports()
    }
  }

  get code(): string {
    return this.saved.code ?? this.#published
  }

  async edit(at?: Position): Promise<void> {
    const { createEditor } = (await this.#host.parts.shared<typeof import('../../editor/editor.ts')>('editor.js'))()
    const parent = this.view.element.querySelector('.code') as HTMLElement
    if (parent.parentElement instanceof HTMLDetailsElement) parent.parentElement.open = true
    if (!this.#editor) {
      // Starting from the code that was reset puts that in the editor's undo history.
      const first = this.saved.code ?? this.saved.beforeReset ?? this.#published
      this.#editor = createEditor(parent, {
        code: first,
        label: said('liveEditor'),
        run: () => this.view.run.click(),
        changed: (code) => {
          this.saved.save(code === this.#published ? undefined : code)
          reviewReports()
          this.#host.edited()
        },
      })
      if (first !== this.code) this.#editor.setCode(this.code)
    }
    this.saved.showReset()
    if (!this.view.status.hasChildNodes() && matchMedia('(hover: hover)').matches) {
      this.report.tell(say('liveShortcut', { key: navigator.userAgent.includes('Mac') ? '⌘' : 'Ctrl' }))
    }
    this.#editor.focus(at)
    if (at) this.#editor.markError(at)
  }

  reset(): void {
    this.saved.reset()
    this.isWatched = false
    this.#forgetRun()
  }

  #forgetRun(): void {
    this.ownArea?.restore()
    this.clear()
    this.showVariables(undefined)
  }

  setRunning(isRunning: boolean): void {
    if (!isRunning && document.activeElement === this.#stop) this.view.run.focus()
    this.#stop.hidden = !isRunning
    this.saved.showReset()
    this.report.tell(isRunning && say('liveRunning'), isRunning ? 'running' : '')
  }

  /** Removes what the last run reported. `isCurrent` is as for `ReportArea.clear`. */
  clear(isCurrent?: () => boolean): void {
    this.report.clear(isCurrent)
    this.markError(undefined)
  }

  markError(at: Position | undefined): void {
    this.#editor?.markError(at)
  }

  showVariables(variables: VariableView | undefined): void {
    this.report.showVariables(variables?.rows?.length ? (previous) => variablesPanel(variables, previous) : undefined)
  }
}
