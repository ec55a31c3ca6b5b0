import type { Figure } from '../../../figure/figure.ts'
import { inlineSvg } from '../../../figure/output.ts'
import { guardedName } from '../../../figure/svg/guard.ts'
import { holdsLines, lines, type Opened, open } from '../../../figure/svg/markup.ts'
import type { SvgNode } from '../../../figure/svg/tree.ts'
import { parsed } from '../../../theme/client/dom.ts'
import { sliceSize } from './read.ts'

/** The root, and the one group in it that holds the marks. */
export function emptyDrawing(figure: Figure, start: string): Element {
  return parsed(inlineSvg({ ...figure, svg: `${start}></svg>` }, undefined))
}

/** Parses guarded markup a slice at a time. The HTML parser reads it, as it does a published figure. */
export function* fill(parent: Element, { children, scope }: Opened): Generator<void, void> {
  let slice: SvgNode[] = []
  let size = 0
  function flush(end = ''): void {
    parent.insertAdjacentHTML('beforeend', lines(slice, scope) + end)
    slice = []
    size = 0
  }
  for (const child of children) {
    if (child.type === 'text') continue
    const own = sizeOf(child)
    const name = own > sliceSize && guardedName(child.name)
    if (name && holdsLines(name)) {
      flush()
      const group = open(name, child, scope)
      parent.insertAdjacentHTML('beforeend', `\n${group.start}/>`)
      yield* fill(parent.lastElementChild as Element, group)
      continue
    }
    slice.push(child)
    size += own
    if (size < sliceSize) continue
    flush()
    yield
  }
  flush('\n')
}

function sizeOf(node: SvgNode): number {
  return node.type === 'text' ? 0 : node.children.reduce((sum, child) => sum + sizeOf(child), 1)
}
