import { type Control, canTake, type Setting } from '../../executor/inputs.ts'
import type { Choices } from '../../executor/worker/messages.ts'
import type { Work } from '../page/work.ts'
import { linkedSetting, repeatsSavedWork, writeAddress } from './address.ts'
import { seedKey } from './seed.ts'
import { throttled } from './throttle.ts'
import { assign, choicesOf, differing, type Values, valuesOf } from './values.ts'

const item = 'inputs'
const writeMilliseconds = 500

/** What the reader has set, kept in step with the saved work and the address. */
export class ReadersChoices {
  readonly #work: Work
  /** The controls that the page has now, by key. */
  readonly #controls: () => Map<string, Control>
  readonly #writer = throttled(() => this.#write(), writeMilliseconds)
  /** Only what the reader changes is saved, so that following a link costs none of their own settings. */
  readonly #unsaved = new Set<string>()
  readonly #parameters = new Set<string>()
  /** What no control has taken of the link so far. A run may yet widen a range, or ask for another input. */
  readonly #linked = new Map<string, string>()
  #values: Values
  #saved: Values

  /** `changedElsewhere` is called when another tab has changed them. */
  constructor(work: Work, controls: () => Map<string, Control>, changedElsewhere: () => void) {
    this.#work = work
    this.#controls = controls
    this.#saved = valuesOf(work.get(item))
    this.#values = new Map()
    if (!repeatsSavedWork() || this.#saved.size === 0) this.#linked = new Map(new URLSearchParams(location.search))
    if (!this.takeLinked()) this.#values = new Map(this.#saved)
    work.watch(item, (saved, isOwn) => {
      const before = this.#saved
      this.#saved = valuesOf(saved)
      const keys = isOwn ? [] : differing(before, this.#saved)
      for (const key of keys) assign(this.#values, key, this.#saved.get(key))
      if (keys.length === 0) return
      this.#showInAddress()
      changedElsewhere()
    })
    addEventListener('pagehide', this.flush)
    // Back from a link within the page leads to the address as it was then.
    addEventListener('popstate', this.keepAddress)
  }

  readonly flush = (): void => this.#writer.flush()

  /** A setting that its control cannot take now is kept, for when its range is wider again. */
  settingOf(key: string, control: Control): Setting {
    const value = this.#values.get(key)
    return canTake(control, value) ? value : control.initial
  }

  /** Whether any control is away from its default. */
  get areAny(): boolean {
    return [...this.#controls()].some(([key, control]) => this.settingOf(key, control) !== control.initial)
  }

  get forRun(): Choices {
    return choicesOf(this.#values)
  }

  set(key: string, control: Control, value: Setting): void {
    assign(this.#values, key, value === control.initial ? undefined : value)
    this.#linked.clear()
    this.#unsaved.add(key)
    this.#writer.request()
  }

  reset(): void {
    for (const key of [...this.#values.keys(), ...this.#saved.keys()]) this.#unsaved.add(key)
    this.#values.clear()
    this.#linked.clear()
    this.#write()
  }

  /** Returns whether a control took anything. */
  takeLinked(): boolean {
    const before = this.#linked.size
    for (const [key, control] of before > 0 ? this.#controls() : []) {
      const name = this.#parameterOf(key)
      const text = this.#linked.get(name)
      const value = text === undefined ? undefined : linkedSetting(control, text)
      if (value === undefined) continue
      assign(this.#values, key, value === control.initial ? undefined : value)
      this.#linked.delete(name)
    }
    return this.#linked.size < before
  }

  /** For after a run, which may have changed what the controls can take. */
  readonly keepAddress = (): void => this.#writer.request()

  #showInAddress(): void {
    const shown = new Map<string, Setting | undefined>([...this.#parameters].map((name) => [name, undefined]))
    for (const [key, control] of this.#controls()) {
      const [name, value] = [this.#parameterOf(key), this.settingOf(key, control)]
      this.#parameters.add(name)
      shown.set(name, value === control.initial ? undefined : value)
    }
    writeAddress(shown, differing(this.#values, this.#saved).length === 0)
  }

  #parameterOf(key: string): string {
    return key === seedKey && !this.#controls().has('seed') ? 'seed' : key
  }

  #write(): void {
    const saved = new Map(this.#saved)
    for (const key of this.#unsaved) assign(saved, key, this.#values.get(key))
    this.#unsaved.clear()
    if (differing(saved, this.#saved).length > 0) {
      const { settings, seed } = choicesOf(saved)
      this.#work.set(item, {
        settings: Object.keys(settings).length > 0 ? settings : undefined,
        seed: seed || undefined,
      })
    }
    this.#showInAddress()
  }
}
