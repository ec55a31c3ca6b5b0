import type { SiteFile } from '../../theme/site.ts'
import type { Destination } from './destination.ts'
import { readOrdinaryFile } from './read-file.ts'

/** The files that a build would add or change, each with what is in its place now. */
export function differingFiles({ folder, files, matches }: Destination): { file: SiteFile; existing?: Buffer }[] {
  return files
    .map((file) => ({ file, existing: readOrdinaryFile(`${folder}/${file.path}`) }))
    .filter(({ file, existing }) => !existing || !matches(existing, Buffer.from(file.content())))
}
