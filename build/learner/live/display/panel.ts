import type { Position, RunDiagnostic } from '../../../executor/program.ts'
import type { VariableView } from '../../../executor/worker/messages.ts'
import { button, type Content, make, tell } from '../../../theme/client/dom.ts'
import type { Editor } from '../../editor/editor.ts'
import type { CellView } from '../../page/cell-view.ts'
import type { Parts } from '../../page/parts.ts'
import type { Work } from '../../page/work.ts'
import { said, say } from '../words.ts'
import { adviceFor, inEnglish } from './advice.ts'
import type { Numbers } from './numbers.ts'
import { OutputArea } from './outputs.ts'
import { type SavedEdit, savedEditOf } from './saved-edit.ts'
import { variablesPanel } from './variables.ts'

interface PanelHost {
  parts: Parts
  numbers: Numbers
  work: Work
  edited(): void
}

/** What running and editing add to one cell: its editor, Stop, errors, claims and variables. */
export class Panel {
  readonly view: CellView
  readonly saved: SavedEdit
  /** Set in an exercise, whose cells have no published output. */
  readonly ownArea?: OutputArea
  /** Its variables are shown once the reader has run it. */
  isWatched = false
  readonly #published: string
  readonly #host: PanelHost
  readonly #stop: HTMLElement
  readonly #alerts = make('div', 'report')
  /** Claims, changed sentences and variables. They stand beside the output, so a prediction covers them too. */
  readonly #findings = make('div', 'report findings')
  #variables?: HTMLDetailsElement
  #editor?: Editor

  constructor(view: CellView, published: string, host: PanelHost) {
    this.view = view
    this.#published = published.trimEnd()
    this.#host = host
    const { element } = view
    view.status.parentElement?.after(this.#alerts)
    if (element.dataset.role)
      this.ownArea = new OutputArea(element.appendChild(make('div', 'outputs')), host.numbers, false)
    const home = element.querySelector('.outputs')?.parentElement ?? element
    home.append(this.#findings)
    this.saved = savedEditOf(view, host.work)
    this.#stop = Object.assign(view.button('Stop', say('liveStop')), { hidden: true })
    view.status.before(this.#stop)
    this.saved.onreplace = () => {
      this.#editor?.setCode(this.code)
      this.#forgetRun()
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
          this.#host.edited()
        },
      })
      if (first !== this.code) this.#editor.setCode(this.code)
    }
    this.saved.showReset()
    if (!this.view.status.hasChildNodes() && matchMedia('(hover: hover)').matches) {
      this.setStatus(say('liveShortcut', { key: navigator.userAgent.includes('Mac') ? '⌘' : 'Ctrl' }))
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
  }

  setStatus(content: Content, tone = ''): void {
    tell(this.view.status, content, tone)
  }

  /** Removes what the last run reported. Its variables stay until they are replaced. */
  clear(): void {
    this.setStatus(undefined)
    this.#alerts.replaceChildren()
    this.#findings.replaceChildren(...(this.#variables ? [this.#variables] : []))
    this.#editor?.markError(undefined)
  }

  showVariables(variables: VariableView | undefined): void {
    this.#variables?.remove()
    this.#variables = variables?.rows?.length ? variablesPanel(variables, this.#variables) : undefined
    if (this.#variables) this.#findings.append(this.#variables)
  }

  showFinding(finding: HTMLElement | undefined): void {
    if (finding) this.#findings.insertBefore(finding, this.#variables ?? null)
  }

  showAlert(...content: Content[]): HTMLElement {
    return this.#alerts.appendChild(make('div', 'fault', ...content))
  }

  /** `at` is in this cell's code. */
  showDiagnostic(diagnostic: RunDiagnostic, at?: Partial<Position>, note?: Content): HTMLElement {
    const position = at?.line ? { line: Number(at.line), column: Number(at.column ?? 1) } : undefined
    const line = position && this.code.split('\n')[position.line - 1]?.trim().slice(0, 200)
    const goTo = position && button('', say('liveLine', { n: position.line }), () => this.edit(position))
    const advice = adviceFor(diagnostic)
    const alert = this.showAlert(
      make('p', 'cause', inEnglish(diagnostic.message)),
      goTo && make('p', 'where', goTo, ' ', line && make('code', '', line)),
      advice && make('p', '', advice),
      note && make('p', '', note),
    )
    alert.classList.toggle('mild', diagnostic.severity === 'warning')
    if (diagnostic.severity === 'error') this.#editor?.markError(position)
    return alert
  }
}
