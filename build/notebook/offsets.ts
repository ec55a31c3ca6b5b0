import type { Node } from 'mdast'

export interface Span {
  from: number
  to: number
}

/** Finds nodes in their source. Those that were cut out of math or HTML have only lines and columns. */
export function spanFinder(source: string): (node: Pick<Node, 'position'>) => Span {
  const lineStarts = [0, ...Array.from(source.matchAll(/\n/g), ({ index }) => index + 1)]
  const offsetOf = (point: NonNullable<Node['position']>['start'] | undefined): number =>
    point ? (point.offset ?? (lineStarts[point.line - 1] ?? 0) + point.column - 1) : -1
  return ({ position }) => ({ from: offsetOf(position?.start), to: offsetOf(position?.end) })
}

export function lineStart(source: string, offset: number): number {
  return offset > 0 ? source.lastIndexOf('\n', offset - 1) + 1 : 0
}

export function lineEnd(source: string, offset: number): number {
  const end = source.indexOf('\n', offset)
  return end < 0 ? source.length : end
}
