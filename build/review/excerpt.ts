import { counted } from '../shared/counted.ts'
import { align } from '../snapshot/align.ts'

const longestWhole = 160
/** Characters kept at the start and before the first difference, and on each side of the others. */
const [start, context] = [40, 12]

/**
 * Two versions of a text in about `limit` characters each. Long stretches that they share are left out, so that no
 * difference is lost to a cut; if there are too many to show, the rest are counted.
 */
export function excerpts(before: string, after: string, limit: number): [string, string] {
  if (Math.max(before.length, after.length) <= longestWhole) return [before, after]
  const stretches = align([...before], [...after])
  let [left, right] = ['', '']
  for (const [at, { removed, added, same }] of stretches.entries()) {
    if (Math.max(left.length, right.length) > limit - 50) {
      const rest = `… (${counted(stretches.length - at, 'more difference')})`
      return [left + rest, right + rest]
    }
    const head = removed.length + added.length > 0 ? context : start
    const tail = at < stretches.length - 1 ? head : 0
    const shared =
      same.length > head + tail + 1 ? [...same.slice(0, head), '…', ...same.slice(same.length - tail)] : same
    left += removed.join('') + shared.join('')
    right += added.join('') + shared.join('')
  }
  return [left, right]
}
