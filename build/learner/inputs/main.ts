// A page's controls at work. Loaded when the reader reaches for one, or as a page opens with settings.
import type { ScriptWords } from '../../strings/script-words.ts'
import type { Controls, FollowingLesson } from '../page/controls.ts'
import { useWords } from '../page/words.ts'
import type { Work } from '../page/work.ts'
import { Board } from './board.ts'
import { isApproach, type Missed, onControlEvents } from './events.ts'
import { focusGroup } from './focus.ts'
import { followGesture } from './gestures.ts'
import { nextSeed } from './seed.ts'

interface Host {
  work: Work
  words: ScriptWords
  /** Loads what runs the lesson. */
  actions(): Promise<FollowingLesson>
  /** What the reader did at the controls while this script was loading. */
  missed: Missed[]
}

export function startControls({ work, words, actions, missed }: Host): Controls {
  useWords(words)
  const board = new Board(work, actions)

  function pressDefaults(button: HTMLElement): void {
    const group = button.closest('.controls') as HTMLElement
    focusGroup(group)
    board.resetGroup(group)
  }

  function hear(event: Event): void {
    const target = event.target as HTMLElement
    const button = event.type === 'click' ? target.closest('button') : null
    const subject = board.subjectAt(target)
    // A failure to load is told once the reader changes something.
    if (isApproach(event)) actions().then((ready) => ready.prepare(), console.error)
    else if (button?.matches('.defaults')) pressDefaults(button)
    else if (button) subject?.set(nextSeed(Number(subject.value)))
    else if (subject) followGesture(event, subject)
    if (/^(?:pointerup|keyup|change|click)$/.test(event.type)) board.kept.flush()
  }

  if (board.kept.areAny) board.follow()
  onControlEvents(hear)
  for (const [event, value] of missed.splice(0)) {
    // An earlier event, or a saved setting, has written over the field since.
    if (event.type === 'input') Object.assign(event.target as Element, { value })
    hear(event)
  }
  addEventListener('sw:clear', () => board.kept.reset())
  return board
}
