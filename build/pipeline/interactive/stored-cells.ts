import { readPacked } from '../../executor/node/packing/packed-files.ts'
import type { Stored } from '../../executor/node/protocol.ts'
import { toText } from '../../executor/values/packed.ts'
import type { StoredCell } from '../../executor/worker/messages.ts'
import type { Cell } from '../../lesson/lesson.ts'
import { type Diagnostic, warning } from '../../shared/diagnostic.ts'
import { CellStore } from '../cache/cell-store.ts'
import type { CarryContext } from './carry.ts'

/** In Base64 this is still a file that any host takes. */
const mostMegabytes = 15

/** The lesson's cached cells, up to the first that a reader's browser must run after all. */
export function storedCellsOf({ project, lesson, runs }: CarryContext): {
  stored: StoredCell[]
  /** The cached cells, up to the first whose results may differ each time it runs. */
  skippable: Set<Cell>
  warnings: Diagnostic[]
} {
  const store = new CellStore(project.cache, lesson.file)
  const entries = store.read()
  const cells = lesson.cells.filter(({ run, options }) => run !== undefined && options.cache)
  const unsteady = cells.findIndex((_, at) => !entries[at] || entries[at].stored.fingerprint)
  const skippable = new Set(unsteady < 0 ? cells : cells.slice(0, unsteady))
  const stored: StoredCell[] = []
  let bytes = 0
  for (const [at, { run, fence }] of cells.entries()) {
    const entry = entries[at]
    if (!entry || entry.stored.packedFile.checksum !== runs[0]?.cached?.[at]) break
    const { packedFile, kept } = entry.stored
    bytes += packedFile.lengths.reduce((sum, length) => sum + length)
    const [cause, remedy] = obstacle(bytes, entry.stored) ?? []
    if (cause)
      return {
        stored,
        skippable,
        warnings: [warning('cached-cell', fence, `Readers' browsers will run this cell, since ${cause}.`, remedy)],
      }
    const packed = readPacked(store.fileOf(entry.name), packedFile)
    if (!packed) break
    stored.push({ cell: run as number, kept: { ...kept, diagnostics: [] }, variables: toText(packed) })
  }
  return { stored, skippable, warnings: [] }
}

function obstacle(
  bytes: number,
  { isPortable, root, fingerprint }: Stored,
): [cause: string, remedy: string] | undefined {
  const remedy = 'Keep only what later cells need, and declare the rest inside a block or a function.'
  if (bytes > mostMegabytes * 1e6) return [`the variables to be published take more than ${mostMegabytes} MB`, remedy]
  if (root) return ["one of its variables holds the project's path, which must not be published", remedy]
  if (fingerprint)
    return [
      'a cell above reads the clock or the network, and so may give it other values there',
      'Give that cell `cache: true` too.',
    ]
  if (isPortable) return undefined
  return [
    'it keeps or draws from an object that is private to a function or a module above',
    'Export that object, or put it in a variable of a cell above. Or keep a copy of it, from `structuredClone`.',
  ]
}
