/** What a snapshot holds in place of a result that may differ between runs. */
export const volatile = '<volatile>'

export interface SnapshotFile {
  /** Relative to `snapshots/`. */
  path: string
  content: string
}

/** A lesson's results, as its snapshot files hold them. */
export interface Snapshot {
  /** By `key` or `key:spec`. The key of another lesson's value is `path#key`. */
  values: Map<string, string>
  claims: string[]
  outputs: SnapshotOutput[]
  figures: Map<string, SnapshotFigure>
}

/** `cell` is the label of the cell, if it has one. */
export type SnapshotOutput =
  | { kind: 'text' | 'error'; cell?: string; text: string }
  | { kind: 'table'; cell?: string; name?: string; caption?: string; columns: string[]; rows: string[][] }

export interface SnapshotFigure {
  caption?: string
  alt?: string
  /** The text of its file. A volatile figure has none. */
  svg?: string
}

/** The lesson, and the figure, that a path in `snapshots/` belongs to. A figure's name has no dot. */
export function ownerOf(path: string): { id: string; figure?: string } | undefined {
  if (path.endsWith('.yaml')) return { id: path.slice(0, -'.yaml'.length) }
  const [, id, figure] = /^(.+)\.([^./]+)\.svg$/s.exec(path) ?? []
  return id === undefined ? undefined : { id, figure }
}
