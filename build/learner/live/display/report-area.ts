import { type Content, make, tell } from '../../../theme/client/dom.ts'
import { say } from '../words.ts'

const areas = new Set<ReportArea>()

/** To be called when code or a setting has changed. */
export function reviewReports(): void {
  for (const area of areas) area.review()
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
  #verdict?: { content: Content; tone: string }
  #isCurrent = (): boolean => true
  #isOutdated = false

  constructor(status: HTMLElement) {
    this.#status = status
    areas.add(this)
  }

  /** Makes way for the report of another run. `isCurrent` tells whether the page still has what that run was given. */
  clear(isCurrent = (): boolean => true): void {
    this.#isCurrent = isCurrent
    this.#verdict = undefined
    this.alerts.replaceChildren()
    this.findings.replaceChildren()
    this.tell(undefined)
    this.review()
  }

  /** For what is no verdict on the code, such as "Running…". */
  tell(content: Content, tone = ''): void {
    tell(this.#status, content, tone)
  }

  conclude(content: Content, tone = ''): void {
    this.#verdict = { content, tone }
    this.#showVerdict()
  }

  review(): void {
    if (this.#isOutdated !== this.#isCurrent()) return
    this.#isOutdated = !this.#isOutdated
    for (const part of [this.alerts, this.findings]) part.classList.toggle('outdated', this.#isOutdated)
    this.#showVerdict()
  }

  #showVerdict(): void {
    if (!this.#verdict) return
    if (this.#isOutdated) this.tell(say('liveOutdated'))
    else this.tell(this.#verdict.content, this.#verdict.tone)
  }
}
