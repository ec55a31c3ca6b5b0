import type { Choices } from '../../../executor/worker/messages.ts'

export const publishedChoices: Choices = { settings: {}, seed: 0 }

export function areSame(one: Choices, other: Choices | undefined): boolean {
  if (one.seed !== other?.seed) return false
  const keys = Object.keys({ ...one.settings, ...other.settings })
  return keys.every((key) => one.settings[key] === other.settings[key])
}

export const arePublished = (choices: Choices): boolean => areSame(choices, publishedChoices)
