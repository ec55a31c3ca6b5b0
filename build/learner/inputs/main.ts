// A page's controls at work. Loaded when the reader reaches for one, or as a page opens with settings.
import type { Control, Setting } from '../../executor/inputs.ts'
import type { ScriptWords } from '../../strings/script-words.ts'
import { all } from '../../theme/client/dom.ts'
import type { Actions } from '../live/main.ts'
import type { Controls } from '../page/controls.ts'
import { say, useWords } from '../page/words.ts'
import type { Work } from '../page/work.ts'
import { ReadersChoices } from './choices.ts'
import { onControlEvents } from './events.ts'
import { showExact } from './exact-field.ts'
import { followGesture, type Subject } from './gestures.ts'
import { clearNote, tellAt } from './note.ts'
import { seedControl, seedField, seedKey, showSeed } from './seed.ts'
import { InputViews } from './views.ts'

interface Host {
  work: Work
  words: ScriptWords
  /** Loads what runs the lesson. */
  actions(): Promise<Pick<Actions, 'prepare' | 'follow'>>
  /** What the reader did at the controls while this script was loading. */
  missed: Event[]
}

/** How long the scripts that run a lesson may take to load, before the controls show that they are working. */
const noticedMilliseconds = 250

export function startControls({ work, words, actions, missed }: Host): Controls {
  useWords(words)
  const views = new InputViews()
  const choices = new ReadersChoices(work, controlsByKey, follow)
  const groups = (): HTMLElement[] => all('.controls')
  let isPublished = false
  let isLagging = false
  let held: HTMLElement | undefined

  function controlsByKey(): Map<string, Control> {
    const controls = new Map([...views].map(([key, { latest }]) => [key, latest.control]))
    return seedField() ? controls.set(seedKey, seedControl) : controls
  }

  const shownAt = (key: string, control: Control): Setting =>
    isPublished ? control.initial : choices.settingOf(key, control)

  function draw(): void {
    for (const [key, view] of views) {
      const input = (isPublished && view.published) || view.latest
      view.show(input, shownAt(key, input.control), (quote) => isLagging || quote === held)
    }
    showSeed(shownAt(seedKey, seedControl) as number)
    const areAny = choices.areAny
    for (const group of groups()) group.classList.toggle('moved', areAny)
  }

  function tellOffline(): void {
    const control = held?.isConnected ? held : document.querySelector('.controls > .input')
    if (control) tellAt(control, say('workOffline'))
  }

  function setWorking(isWorking: boolean): void {
    for (const group of groups()) group.classList.toggle('working', isWorking)
    isLagging = isWorking
    if (isWorking) draw()
  }

  async function follow(): Promise<void> {
    isPublished = false
    clearNote()
    draw()
    all<HTMLInputElement>('.exact[aria-invalid]').forEach(dropEntry)
    const loading = setTimeout(setWorking, noticedMilliseconds, true)
    try {
      await (await actions().finally(() => clearTimeout(loading))).follow()
    } catch (thrown) {
      setWorking(false)
      isLagging = true
      draw()
      tellOffline()
      console.error(thrown)
    }
  }

  function subjectAt(target: HTMLElement): Subject | undefined {
    const input = target.closest('.seed') ? { key: seedKey, control: seedControl } : views.at(target)?.input
    if (!input) return undefined
    const value = shownAt(input.key, input.control)
    function set(next: Setting): void {
      if (!input || next === value) return
      held = target
      choices.set(input.key, input.control, next)
      follow()
    }
    return { ...input, value, set }
  }

  function dropEntry(field: HTMLInputElement): void {
    const { control, value, spec } = subjectAt(field) ?? {}
    if (control?.kind === 'slider') showExact(field, value as number, control, spec)
  }

  function reset(): void {
    choices.reset()
    follow()
  }

  function pressReset(button: HTMLElement): void {
    // The button is about to go, and a field that took the focus would open a phone's keyboard.
    held = Object.assign(button.closest('.controls') as HTMLElement, { tabIndex: -1 })
    held.focus({ preventScroll: true })
    reset()
  }

  function hear(event: Event): void {
    const { type } = event
    const target = event.target as HTMLElement
    const button = type === 'click' ? target.closest('button') : null
    const subject = subjectAt(target)
    // A failure is told once the reader changes something.
    if (/^(?:pointerover|focusin)$/.test(type)) actions().then((ready) => ready.prepare(), console.error)
    else if (button?.matches('.defaults')) pressReset(button)
    else if (button) subject?.set((Number(subject.value) % seedControl.max) + 1)
    else if (subject) followGesture(event, subject)
    if (/^(?:pointerup|keyup|change|click)$/.test(type)) choices.flush()
  }

  if (choices.areAny) follow()
  onControlEvents(hear)
  for (const event of missed.splice(0)) hear(event)
  addEventListener('sw:clear', () => choices.reset())
  return {
    choices: () => choices.forRun,
    held: () => (held?.isConnected ? held : undefined),
    show(values, ended) {
      if (!isPublished) views.follow(values, ended)
      draw()
      if (ended && choices.takeLinked()) follow()
      else if (ended) choices.keepAddress()
    },
    showPublished(isShown) {
      isPublished = isShown
      draw()
    },
    setWorking,
    reset,
  }
}
