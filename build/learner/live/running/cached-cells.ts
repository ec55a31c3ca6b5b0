import { holdsFor } from '../../../executor/cached/reach.ts'
import type { SourceCell } from '../../../executor/program.ts'
import type { Choices, StoredCell } from '../../../executor/worker/messages.ts'
import type { Parts } from '../../page/parts.ts'
import type { Published } from '../../program.ts'

/** A cached cell that a run skips. Without `kept`, it has the variables that the build published. */
export interface Skip {
  cell: number
  kept?: StoredCell
}

/** What the cells below need of a cached cell is for the worker to judge. */
const codeDownTo = (cell: number, cells: SourceCell[]): string => JSON.stringify(cells.slice(0, cell + 1))

/** Decides which cached cells a run skips, and has their variables. */
export class CachedCells {
  readonly #published: Published['cached']
  readonly #parts: Parts
  /** By cell, its last run on this page, and the code down to it. */
  readonly #kept: { code: string; stored: StoredCell }[] = []
  #fromBuild?: StoredCell[]

  constructor({ cached }: Published, parts: Parts) {
    this.#published = cached
    this.#parts = parts
  }

  /** Each is skipped while no edit or choice that reaches it has changed, and the cached cells above it are skipped. */
  skipsFor(cells: SourceCell[], firstEdited: number, choices: Choices): Skip[] {
    const skips: Skip[] = []
    for (const [cell, { isCached }] of cells.entries()) {
      if (!isCached) continue
      const { code, stored } = this.#kept[cell] ?? {}
      const published = cell < firstEdited && this.#published?.reaches[skips.length]
      if (stored && code === codeDownTo(cell, cells) && holdsFor(stored.kept.reach, choices))
        skips.push({ cell, kept: stored })
      else if (published && holdsFor(published, choices)) skips.push({ cell })
      else break
    }
    return skips
  }

  async storedFor(skips: Skip[]): Promise<StoredCell[]> {
    const url = skips.some(({ kept }) => !kept) && this.#published?.url
    if (url) this.#fromBuild ??= (await this.#parts.own<StoredCell[]>(url))()
    return skips.map(({ kept }, at) => kept ?? (this.#fromBuild?.[at] as StoredCell))
  }

  /** What was kept of later cells came from this one's earlier run. */
  keep(cells: SourceCell[], stored: StoredCell): void {
    this.#kept.length = stored.cell
    this.#kept.push({ code: codeDownTo(stored.cell, cells), stored })
  }
}
