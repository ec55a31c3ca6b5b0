import type { Drawing } from '../kit/kit.ts'
import type { SourceCell } from '../program.ts'
import { page, part, parts } from './page.ts'
import { recordSharedState } from './reuse.ts'

/** The first use of each library is by far its slowest. None of the lesson's code runs. */
export function warmUp(cells: SourceCell[]): void {
  const compiler = parts.get('compiler') as typeof import('./compiler/compiler.ts') | undefined
  const typed = parts.has('sucrase') ? [{ code: 'const twice = (n: number): number[] => [n, n]' }] : []
  compiler?.compileToSyntaxError({ page, part, parts }, [...cells, ...typed])
  const drawing = parts.get('drawing') as Drawing | undefined
  if (drawing) {
    const points = Array.from({ length: 20 }, (_, x) => [x, x * x])
    drawing.drawFigure('sample', { marks: [drawing.Plot.dot(points), drawing.Plot.line(points)] }, {}, () => {})
  }
  recordSharedState()
}
