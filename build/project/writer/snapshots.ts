import { readdirSync } from 'node:fs'
import path from 'node:path'
import { lessonId } from '../../lesson/paths.ts'
import { isSnapshot } from '../../snapshot/mark.ts'
import type { SiteFile } from '../../theme/site.ts'
import { statOf } from '../cache/fingerprints.ts'
import { type Destination, stagingFolder } from './destination.ts'
import { readOrdinaryFile } from './read-file.ts'

/** `spared` are lessons whose snapshots are not this build's business, such as those of other shards. */
export function snapshotDestination(root: string, files: SiteFile[], spared: string[]): Destination {
  const folder = path.join(root, 'snapshots')
  const wanted = new Set(files.map((file) => file.path))
  const sparedIds = new Set(spared.map(lessonId))
  const isMarked = (content: Buffer | undefined): boolean => isSnapshot(content?.toString('utf8', 0, 500) ?? '')
  const obsolete: string[] = []
  const scanned: string[] = []

  function scan(prefix: string): void {
    scanned.push(prefix || '.')
    if (!statOf(path.join(folder, prefix))?.isDirectory()) return
    for (const entry of readdirSync(path.join(folder, prefix), { withFileTypes: true })) {
      const file = prefix + entry.name
      if (entry.isDirectory() && entry.name !== stagingFolder) scan(`${file}/`)
      else if (!wanted.has(file) && /\.(?:yaml|[^./]+\.svg)$/.test(file)) {
        const id = file.normalize().replace(/\.yaml$|\.[^./]+\.svg$/, '')
        if (!sparedIds.has(id) && isMarked(readOrdinaryFile(path.join(folder, file)))) obsolete.push(file)
      }
    }
  }
  scan('')

  return {
    folder,
    files,
    obsolete,
    owns: (_, existing) => isMarked(existing),
    // Git may have checked it out with CRLF.
    matches: (existing, content) =>
      existing.equals(content) || existing.toString().replaceAll('\r\n', '\n') === content.toString(),
    scanned,
  }
}
