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
  const keysOf = (items: Item[]): string[] => items.map((item) => JSON.stringify(item))
  const stretches = align(keysOf(before), keysOf(after))
  return stretches.flatMap(({ removed, added, same }, at) => {
    const marked = (mark: DiffLine['mark'], indexes: number[], items = after): DiffLine[] =>
      indexes.map((index) => ({ mark, text: textOf(items[index] as Item) }))
    const head = removed.length + added.length > 0 ? contextLines : Number(keepsHeader)
    const tail = at < stretches.length - 1 ? contextLines : 0
    const skipped = same.length - head - tail
    const gap: DiffLine = { mark: '…', text: `${skipped} unchanged lines` }
    const context =
      skipped > 1
        ? [...marked(' ', same.slice(0, head)), gap, ...marked(' ', same.slice(same.length - tail))]
        : marked(' ', same)
    return [...marked('-', removed, before), ...marked('+', added), ...context]
  })
}
