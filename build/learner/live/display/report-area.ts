import { type Content, make, tell } from '../../../theme/client/dom.ts'
import { say } from '../words.ts'

const areas = new Set<ReportArea>()

/** To be called when code or a setting has changed. */
export function reviewReports(): void {
  for (const area of areas) area.review()
}

/** To be called when a prediction's cover has been opened or closed, once the page shows what that changes. */
export function retellReports(): void {
  for (const area of areas) area.retell()
}

/**
 * Where one cell tells of one run: its status line, alerts and findings. A report holds for the code and settings that
 * were run. While those differ, its verdict is withdrawn and the rest is greyed.
 */
export class ReportArea {
  readonly alerts = make('div', 'report')
  /** They stand after the output, so a prediction covers them too. */
  readonly findings = make('div', 'report findings')
  readonly #status: HTMLElement
  /** Whether the reader last opened or closed each kind of fold. */
  readonly #unfolded = new Map<string, boolean>()
  #found: HTMLElement[] = []
  #variables?: HTMLDetailsElement
  #verdict?: { content: Node; tone: string }
  #isCurrent = (): boolean => true
  #isOutdated = false
  #tellChanges?: () => void

  constructor(status: HTMLElement) {
    this.#status = status
    this.findings.onclick = ({ target }) => {
      const fold = (target as Element).closest('.findings > details > summary')?.closest('details')
      if (fold) this.#unfolded.set(fold.className, !fold.open)
    }
    areas.add(this)
  }

  /**
   * Makes way for another run, and keeps the variables until that replaces them. `isCurrent` tells whether the page
   * still has what the run was given.
   */
  clear(isCurrent = (): boolean => true): void {
    this.#isCurrent = isCurrent
    this.#verdict = undefined
    this.#tellChanges = undefined
    this.alerts.replaceChildren()
    this.showFindings([])
    this.tell(undefined)
    this.review()
  }

  /** For what is no verdict on the code, such as "Running…". Without `content`, the verdict comes back. */
  tell(content: Content, tone = ''): void {
    tell(this.#status, content, tone)
    if (!content) this.#showVerdict()
  }

  conclude(content: Node, tone = ''): void {
    this.#verdict = { content, tone }
    this.#showVerdict()
  }

  /** Calls `tellChanges` now, and at each `retell` for as long as this report lasts. */
  keepTelling(tellChanges: () => void): void {
    this.#tellChanges = tellChanges
    tellChanges()
  }

  retell(): void {
    this.#tellChanges?.()
  }

  showFindings(findings: HTMLElement[]): void {
    for (const finding of this.#found) finding.remove()
    this.#found = findings
    for (const finding of findings) finding.toggleAttribute('open', !!this.#unfolded.get(finding.className))
    this.findings.prepend(...findings)
  }

  /** `makeFold` gets the fold that it replaces. */
  showVariables(makeFold?: (previous?: HTMLDetailsElement) => HTMLDetailsElement): void {
    this.#variables?.remove()
    this.#variables = makeFold?.(this.#variables)
    if (this.#variables) this.findings.append(this.#variables)
  }

  /** Opens the first fold that matches `selector`, unless the reader has closed it. */
  unfold(selector: string): void {
    const fold = this.findings.querySelector<HTMLDetailsElement>(selector)
    if (fold) fold.open = this.#unfolded.get(fold.className) ?? true
  }

  review(): void {
    const isOutdated = !this.#isCurrent()
    if (isOutdated === this.#isOutdated) return
    this.#isOutdated = isOutdated
    for (const part of [this.alerts, this.findings]) part.classList.toggle('outdated', this.#isOutdated)
    this.#showVerdict()
  }

  #showVerdict(): void {
    if (!this.#verdict) return
    if (this.#isOutdated) this.tell(say('liveOutdated'))
    else this.tell(this.#verdict.content, this.#verdict.tone)
  }
}
