import { distance } from 'fastest-levenshtein'

/** The candidate closest to `word`, ignoring case, or nothing if all are more than `within` edits away. */
export function nearest(
  word: string,
  candidates: Iterable<string>,
  within: number = Number.POSITIVE_INFINITY,
): string | undefined {
  let best: string | undefined
  let least = within + 1
  for (const candidate of candidates) {
    const edits = editsBetween(word.toLowerCase(), candidate.toLowerCase())
    if (edits < least) [best, least] = [candidate, edits]
  }
  return best
}

/** The candidate that `word` is probably a typo for. */
export function nearMiss(word: string, candidates: Iterable<string>): string | undefined {
  return nearest(word, candidates, word.length > 7 ? 2 : 1)
}

function editsBetween(a: string, b: string): number {
  const edits = distance(a, b)
  // Swapped letters are one typo, though two edits.
  return edits === 2 && [...a].sort().join('') === [...b].sort().join('') ? 1 : edits
}
