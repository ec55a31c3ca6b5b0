import type { Swap, ValuePart } from '../../description.ts'

/** A part, and the offset at which its `typed` text stands. */
export interface Placed<Kind extends Swap | ValuePart = Swap | ValuePart> {
  at: number
  part: Kind
}

/** `text`, with parts in place of what they cover. `offset` is where it starts. Of two that overlap, the first wins. */
export function splice<Kind extends Swap | ValuePart>(
  text: string,
  placed: Placed<Kind>[],
  offset = 0,
): (string | Kind)[] {
  const parts: (string | Kind)[] = []
  let from = 0
  // At one offset, what only adds text comes before what replaces some.
  const rank = ({ part }: Placed): number => Math.sign(part.typed.length)
  for (const { at, part } of placed.toSorted((a, b) => a.at - b.at || rank(a) - rank(b))) {
    if (at - offset < from) continue
    parts.push(text.slice(from, at - offset), part)
    from = at - offset + part.typed.length
  }
  return [...parts, text.slice(from)].filter((part) => part !== '')
}
