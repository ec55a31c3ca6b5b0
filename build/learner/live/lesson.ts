import type { Choices } from '../../executor/worker/messages.ts'
import type { Controls } from '../page/controls.ts'
import type { Parts } from '../page/parts.ts'
import type { Published } from '../program.ts'
import type { Panel } from './display/panel.ts'
import type { Screen } from './display/screen.ts'
import type { Runner } from './running/runner.ts'
import { arePublished } from './state/choices.ts'
import type { Given, ReadersResults } from './state/readers-results.ts'

/** What every action on a page works with. */
export interface LiveLesson {
  published: Published
  /** The positions of the lesson's own cells: all but those of exercises. */
  own: number[]
  /** By position in the lesson. A hidden cell has none. */
  panelAt: Map<number, Panel>
  parts: Parts
  runner: Runner
  results: ReadersResults
  screen: Screen
  controls: Controls
}

export const ownPanels = ({ own, panelAt }: LiveLesson): Panel[] =>
  own.flatMap((position) => panelAt.get(position) ?? [])

/** A copy, which stays as it is while the reader drags on. */
export const choicesNow = ({ controls }: LiveLesson): Choices => structuredClone(controls.choices())

export function givenNow(lesson: LiveLesson): Given {
  return { edits: lesson.own.map((position) => lesson.panelAt.get(position)?.saved.code), choices: choicesNow(lesson) }
}

export function isAsPublished({ edits, choices }: Given): boolean {
  return edits.every((edit) => edit === undefined) && arePublished(choices)
}
