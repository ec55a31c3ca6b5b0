import type { Control, Setting } from '../../executor/inputs.ts'
import type { CellResult, RecordedValue } from '../../executor/recording.ts'
import type { Choices } from '../../executor/worker/messages.ts'
import { all } from '../../theme/client/dom.ts'
import type { Controls, FollowingLesson } from '../page/controls.ts'
import { say } from '../page/words.ts'
import type { Work } from '../page/work.ts'
import { ReadersChoices } from './choices.ts'
import { showExact } from './exact-field.ts'
import type { Subject } from './gestures.ts'
import { clearNote, tellAt } from './note.ts'
import { seedControl, seedField, seedKey, showSeed } from './seed.ts'
import { InputViews } from './views.ts'

/** How long the scripts that run a lesson may take to load, before the controls show that they are working. */
const noticedMilliseconds = 250

/** Keeps a page's controls, the reader's choices and the lesson's results in step. */
export class Board implements Controls {
  readonly #views = new InputViews()
  readonly kept: ReadersChoices
  readonly #lesson: () => Promise<FollowingLesson>
  #isPublished = false
  /** While results come promptly, a sentence changes as a whole. Otherwise its inputs' values go ahead. */
  #isLagging = false
  #held?: HTMLElement

  constructor(work: Work, lesson: () => Promise<FollowingLesson>) {
    this.#lesson = lesson
    this.kept = new ReadersChoices(work, () => this.#controls(), this.follow)
  }

  readonly choices = (): Choices => this.kept.forRun
  readonly held = (): HTMLElement | undefined => (this.#held?.isConnected ? this.#held : undefined)

  show(values: ReadonlyMap<string, RecordedValue>, ended?: ReadonlyMap<number, CellResult>): void {
    if (!this.#isPublished) this.#views.follow(values, ended)
    this.#draw()
    if (ended && this.kept.takeLinked()) this.follow()
    else if (ended) this.kept.keepAddress()
  }

  showPublished(isPublished: boolean): void {
    this.#isPublished = isPublished
    this.#draw()
  }

  setWorking(isWorking: boolean, isLagging = isWorking): void {
    document.querySelector('main')?.classList.toggle('working', isWorking)
    this.#isLagging = isLagging
    if (isLagging) this.#draw()
  }

  reset(): void {
    this.kept.reset()
    this.follow()
  }

  resetGroup(group: HTMLElement): void {
    this.#held = group
    for (const { key, control } of this.#subjectsIn(group)) this.kept.set(key, control, control.initial)
    this.follow()
  }

  readonly follow = async (): Promise<void> => {
    clearNote()
    this.showPublished(false)
    for (const wrong of all<HTMLInputElement>('.exact[aria-invalid]')) {
      const { control, value, spec } = this.subjectAt(wrong) ?? {}
      if (control?.kind === 'slider') showExact(wrong, value as number, control, spec)
    }
    const loading = setTimeout(() => this.setWorking(true), noticedMilliseconds)
    try {
      const lesson = await this.#lesson().finally(() => clearTimeout(loading))
      await lesson.follow()
    } catch (thrown) {
      this.setWorking(false, true)
      const control = this.held() ?? document.querySelector('.controls > .input')
      if (control) tellAt(control, say('workOffline'))
      console.error(thrown)
    }
  }

  subjectAt(target: HTMLElement): Subject | undefined {
    const input = target.closest('.seed') ? { key: seedKey, control: seedControl } : this.#views.at(target)?.input
    if (!input) return undefined
    const value = this.#valueOf(input.key, input.control)
    const set = (next: Setting): void => {
      if (next === value) return
      this.#held = target
      this.kept.set(input.key, input.control, next)
      this.follow()
    }
    return { ...input, value, set }
  }

  #subjectsIn(group: HTMLElement): Subject[] {
    return all('.input', group).flatMap((row) => this.subjectAt(row) ?? [])
  }

  #controls(): Map<string, Control> {
    const controls = new Map([...this.#views].map(([key, { latest }]) => [key, latest.control]))
    return seedField() ? controls.set(seedKey, seedControl) : controls
  }

  #valueOf(key: string, control: Control): Setting {
    return this.#isPublished ? control.initial : this.kept.settingOf(key, control)
  }

  #draw(): void {
    for (const [key, view] of this.#views) {
      const input = (this.#isPublished && view.published) || view.latest
      view.show(input, this.#valueOf(key, input.control), (quote) => this.#isLagging || quote === this.#held)
    }
    showSeed(this.#valueOf(seedKey, seedControl) as number)
    const isMoved = ({ value, control }: Subject): boolean => value !== control.initial
    for (const group of all('.controls')) group.classList.toggle('moved', this.#subjectsIn(group).some(isMoved))
  }
}
