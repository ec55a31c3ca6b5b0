import { nearest } from '../shared/nearest.ts'

// Each suggestion compares a name with all others, so a lesson with thousands of errors gets them for the first only.
const maxSuggestions = 200

/** Gives the name among `known` that a misspelt one may have meant. */
export function suggester(known: { keys(): Iterable<string> }): (name: string) => string | undefined {
  let count = 0
  return (name) => (count++ < maxSuggestions ? nearest(name, known.keys()) : undefined)
}
