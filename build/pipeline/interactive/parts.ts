import type { CellResult } from '../../executor/recording.ts'
import type { WorkerPart } from '../../executor/worker/messages.ts'
import type { Cell } from '../../lesson/lesson.ts'

/** What code that draws looks like when it needs a part. */
const drawingSigns: [WorkerPart, RegExp][] = [
  ['svgo', /<svg|\.svg/],
  [
    'geometry',
    /\bprojection:|Plot\.(?:geo|sphere|graticule|centroid|contour|density|delaunay|voronoi|hull|tree|cluster)/,
  ],
]

/** The parts to fetch before a cell is run. A miss costs only time: the worker asks for the part, and starts again. */
export function partsOf({ code }: Cell, result: CellResult | undefined): WorkerPart[] {
  const outputs = result?.outputs ?? []
  const parts: WorkerPart[] = []
  if (outputs.some(({ kind }) => kind === 'figure')) {
    parts.push('drawing', ...drawingSigns.filter(([, sign]) => sign.test(code)).map(([part]) => part))
  }
  // The inspector writes every object and array with brackets.
  if (outputs.some((output) => 'text' in output && /[[{]/.test(output.text))) parts.push('inspector')
  return parts
}
