import type { SiteFile } from '../../theme/site.ts'
import type { OwnedFiles } from './owned-files.ts'
import { readOrdinaryFile } from './read-file.ts'

/** A folder that a build writes into, with its rules of ownership. Paths are relative to it, with `/`. */
export interface Destination {
  /** Absolute. */
  folder: string
  files: SiteFile[]
  /** Files of ours that are no longer wanted. */
  obsolete: string[]
  /** Whether Showwork wrote the file that is at `path` now. */
  owns(path: string, existing: Buffer): boolean
  matches(existing: Buffer, content: Buffer): boolean
  owned: OwnedFiles
}

/** Where files wait until all are ready. It is inside the destination so that moving them is a rename. */
export const stagingFolder = '.showwork-staging'

/** The files that a build would add or change, each with what is in its place now. */
export function differingFiles({ folder, files, matches }: Destination): { file: SiteFile; existing?: Buffer }[] {
  return files
    .map((file) => ({ file, existing: readOrdinaryFile(`${folder}/${file.path}`) }))
    .filter(({ file, existing }) => !existing || !matches(existing, Buffer.from(file.content())))
}
