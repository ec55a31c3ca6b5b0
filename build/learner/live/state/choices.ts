import type { Choices } from '../../../executor/worker/messages.ts'
import type { Outcome } from './outcome.ts'

export const publishedChoices: Choices = { settings: {}, seed: 0 }

export function areSame(one: Choices, other: Choices | undefined): boolean {
  if (one.seed !== other?.seed) return false
  const keys = Object.keys({ ...one.settings, ...other.settings })
  return keys.every((key) => one.settings[key] === other.settings[key])
}

export const arePublished = (choices: Choices): boolean => areSame(choices, publishedChoices)

/** Without the settings of inputs that a run did not come to. */
export function choicesUsed({ settings, seed }: Choices, { results }: Outcome): Choices {
  const keys = new Set(results.flatMap(({ values }) => values.map(({ key }) => key)))
  return { settings: Object.fromEntries(Object.entries(settings).filter(([key]) => keys.has(key))), seed }
}
