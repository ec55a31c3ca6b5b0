import { align } from './align.ts'
import type { DiffLine } from './change.ts'

const contextLines = 2

/** The items that differ, with a little context. With `keepsHeader`, the first is shown whether or not it differs. */
export function diffLines<Item>(
  before: Item[],
  after: Item[],
  textOf: (item: Item) => string,
  keepsHeader = false,
): DiffLine[] {
  const marked = (mark: DiffLine['mark'], items: Item[]): DiffLine[] =>
    items.map((item) => ({ mark, text: textOf(item) }))
  return align(before, after, (item) => JSON.stringify(item)).flatMap(({ removed, added, same }, at, stretches) => {
    const head = removed.length + added.length > 0 ? contextLines : Number(keepsHeader)
    const tail = at < stretches.length - 1 ? contextLines : 0
    const skipped = same.length - head - tail
    const changed = [...marked('-', removed), ...marked('+', added)]
    if (skipped <= 1) return [...changed, ...marked(' ', same)]
    const gap: DiffLine = { mark: '…', text: `${skipped} unchanged lines` }
    return [...changed, ...marked(' ', same.slice(0, head)), gap, ...marked(' ', same.slice(head + skipped))]
  })
}
