import type { Node } from 'mdast'
import { continuation } from '../../../shared/markdown.ts'
import type { Swap, ValuePart } from '../../description.ts'
import { lineStart, type Span, spanFinder } from '../../offsets.ts'
import type { ProseSwap } from './blocks.ts'

/** Collects the changes that make a lesson's source into a notebook's prose. */
export class Swaps {
  readonly list: ProseSwap[] = []
  readonly source: string
  readonly spanOf: (node: Pick<Node, 'position'>) => Span

  constructor(source: string) {
    this.source = source
    this.spanOf = spanFinder(source)
  }

  /** Lines that it adds get the indentation or `>` of the line where `block` starts. */
  replace(from: number, to: number, text: string, block = from): Swap {
    const { source } = this
    const shown = text.includes('\n')
      ? text.replaceAll('\n', `\n${continuation(source.slice(lineStart(source, block), block))}`)
      : text
    const part = { typed: source.slice(from, to), shown }
    this.list.push({ at: from, part })
    return part
  }

  /** A replacement that a script's comments show too, as `plain`. */
  reword(from: number, to: number, text: string, plain = text): Swap {
    return Object.assign(this.replace(from, to, text), { plain })
  }

  value(at: number, part: ValuePart): void {
    this.list.push({ at, part })
  }

  omit({ from, to }: Span): void {
    this.list.push({ at: from, part: { typed: this.source.slice(from, to), shown: '<!-- -->' }, omitted: true })
  }

  /** `import` undoes these all together, or not at all. `id` is an offset that no other group has. */
  group(id: number, parts: Swap[]): void {
    for (const part of parts) part.group = [id, parts.length]
  }
}
