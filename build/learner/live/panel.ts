import type { Position, Problem } from '../../executor/program.ts'
import type { Editor } from '../editor/editor.ts'
import type { CellView } from '../page/cells.ts'
import { button, type Content, make, tell } from '../page/dom.ts'
import type { Parts } from '../page/parts.ts'
import { said, say } from '../page/words.ts'
import type { Shown } from '../worker/messages.ts'
import { adviceFor, inEnglish } from './advice.ts'
import { OutputArea } from './outputs.ts'
import type { Tools } from './tools.ts'
import { variablesPanel } from './variables.ts'

export interface PanelHost {
  parts: Parts
  tools: Tools
  run(): void
  edited(): void
}

/** All that running and editing add to one cell. */
export class Panel {
  readonly view: CellView
  /** Set in an exercise, whose cells have no published output. */
  readonly ownArea?: OutputArea
  /** Its variables are shown once the reader has run it. */
  isWatched = false
  readonly #published: string
  readonly #host: PanelHost
  readonly #faults = make('div', 'report')
  /** Beside the output, and so under a prediction's cover. */
  readonly #findings = make('div', 'report findings')
  #variables?: HTMLDetailsElement
  #editor?: Editor

  constructor(view: CellView, published: string, host: PanelHost) {
    this.view = view
    this.#published = published.trimEnd()
    this.#host = host
    const { element } = view
    view.status.parentElement?.after(this.#faults)
    if (element.dataset.role)
      this.ownArea = new OutputArea(element.appendChild(make('div', 'outputs')), host.tools, false)
    const home = element.querySelector('.outputs')?.parentElement ?? element
    home.append(this.#findings)
    view.onreplace = () => {
      this.#editor?.setCode(this.code)
      this.#forgetRun()
    }
  }

  get code(): string {
    return this.view.edit() ?? this.#published
  }

  async edit(at?: Position): Promise<void> {
    const { createEditor } = (await this.#host.parts.shared<typeof import('../editor/editor.ts')>('editor.js'))()
    const parent = this.view.element.querySelector('.code') as HTMLElement
    if (parent.parentElement instanceof HTMLDetailsElement) parent.parentElement.open = true
    if (!this.#editor) {
      // Starting from the code that was reset puts that in the editor's history.
      const first = this.view.edit() ?? this.view.beforeReset() ?? this.#published
      this.#editor = createEditor(parent, {
        code: first,
        label: said('liveEditor'),
        run: this.#host.run,
        changed: (code) => {
          this.view.save(code === this.#published ? undefined : code)
          this.#host.edited()
        },
      })
      if (first !== this.code) this.#editor.setCode(this.code)
    }
    this.view.buttons.Reset.hidden = false
    if (!this.view.status.hasChildNodes() && matchMedia('(hover: hover)').matches) {
      this.setStatus(say('liveShortcut', { key: navigator.userAgent.includes('Mac') ? '⌘' : 'Ctrl' }))
    }
    this.#editor.focus(at)
    if (at) this.#editor.markFault(at)
  }

  reset(): void {
    this.view.reset()
    this.isWatched = false
    this.#forgetRun()
  }

  #forgetRun(): void {
    this.ownArea?.restore()
    this.clear()
    this.showVariables(undefined)
  }

  setRunning(isRunning: boolean): void {
    const { Run, Stop, Reset } = this.view.buttons
    if (!isRunning && document.activeElement === Stop) Run.focus()
    Stop.hidden = !isRunning
    Reset.hidden = false
  }

  setStatus(content: Content, tone = ''): void {
    tell(this.view.status, content, tone)
  }

  /** Removes what the last run reported. Its variables stay until they are replaced. */
  clear(): void {
    this.setStatus(undefined)
    this.#faults.replaceChildren()
    this.#findings.replaceChildren(...(this.#variables ? [this.#variables] : []))
    this.#editor?.markFault(undefined)
  }

  showVariables(variables: Shown | undefined): void {
    this.#variables?.remove()
    this.#variables = variables && variablesPanel(variables, this.#variables)
    if (this.#variables) this.#findings.append(this.#variables)
  }

  showFinding(finding: HTMLElement | undefined): void {
    if (finding) this.#findings.insertBefore(finding, this.#variables ?? null)
  }

  showFault(...content: Content[]): HTMLElement {
    return this.#faults.appendChild(make('div', 'fault', ...content))
  }

  /** `at` is in this cell's code. */
  showProblem(problem: Problem, at?: Partial<Position>, note?: Content): HTMLElement {
    const position = at?.line ? { line: Number(at.line), column: Number(at.column ?? 1) } : undefined
    const line = position && this.code.split('\n')[position.line - 1]?.trim().slice(0, 200)
    const advice = adviceFor(problem)
    const fault = this.showFault(
      make('p', 'cause', inEnglish(problem.message)),
      position &&
        make(
          'p',
          'where',
          button('', say('liveLine', { n: position.line }), () => this.edit(position)),
          ' ',
          line && make('code', '', line),
        ),
      advice && make('p', '', advice),
      note && make('p', '', note),
    )
    fault.classList.toggle('mild', problem.severity === 'warning')
    if (problem.severity === 'error') this.#editor?.markFault(position)
    return fault
  }
}
