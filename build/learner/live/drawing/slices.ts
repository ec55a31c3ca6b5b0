import type { SvgElement, SvgNode } from '../../../figure/svg/tree.ts'

/** In elements. The guard and the browser's parser take a few milliseconds for the most. */
const size = { least: 50, most: 250 }

/** An empty group with this attribute holds the place of the slice with that number. */
export const placeholder = 'slice'

const group = (attributes: Record<string, string>, children: SvgNode[]): SvgElement => ({
  type: 'element',
  name: 'g',
  attributes,
  children,
})

/** The number of its elements, or infinity if it is too large or is tied to the rest of the figure by an id. */
function sizeOf(node: SvgNode): number {
  if (node.type === 'text') return 0
  let count = 1
  for (const name in node.attributes) {
    if (/^(?:id|href|begin|end)$/.test(name) || node.attributes[name]?.includes('url(')) return Number.POSITIVE_INFINITY
  }
  for (const child of node.children) {
    count += sizeOf(child)
    if (count > size.most) return Number.POSITIVE_INFINITY
  }
  return count
}

/** Takes long runs of marks out of `tree`. Each is given as a figure of its own, with the marks in its one group. */
export function takeSlices(tree: SvgElement): SvgElement[] {
  const slices: SvgElement[] = []
  function visit(parent: SvgElement): void {
    const kept: SvgNode[] = []
    let run: SvgNode[] = []
    let count = 0
    function endRun(): void {
      if (count < size.least) for (const node of run) kept.push(node)
      else {
        kept.push(group({ [placeholder]: `${slices.length}` }, []))
        // Under a scale the guard keeps more decimals, so marks that stood under one are not rounded further.
        const children = [group({ transform: 'scale(1)' }, run)]
        slices.push({ ...tree, attributes: { viewBox: '0 0 1 1' }, children })
      }
      run = []
      count = 0
    }
    for (const child of parent.children) {
      const own = sizeOf(child)
      if (count + own > size.most) endRun()
      if (own <= size.most) {
        run.push(child)
        count += own
      } else {
        kept.push(child)
        if (child.type === 'element' && /^(?:g|svg)$/.test(child.name)) visit(child)
      }
    }
    endRun()
    parent.children = kept
  }
  visit(tree)
  return slices
}
