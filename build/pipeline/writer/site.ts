import { existsSync } from 'node:fs'
import path from 'node:path'
import { attribute } from '../../theme/html.ts'
import type { SiteFile } from '../../theme/site.ts'
import { foldCase } from '../linking/clashes.ts'
import { hasChecksum } from './checksum.ts'
import type { Destination } from './destination.ts'
import { readOwnedList } from './owned-files.ts'

/** In the list of owned files, it follows the path of an author's own HTML file, which has no `data-page` attribute. */
const copyNote = '\t(copied)'

/** A `partial` site is one shard's, which leaves all other files as they are. */
export function siteDestination(folder: string, files: SiteFile[], partial: boolean): Destination {
  const stored = readOwnedList(folder)
  const lines = stored ?? []
  const listed = lines.map((line) => line.replace(copyNote, '')).filter(staysInside)
  const ours = new Set(listed.map(foldCase))
  // GitHub Pages would otherwise drop the theme's folder, whose name starts with `_`.
  const marker = '.nojekyll'
  const isMarkerOurs = ours.has(marker) || !existsSync(path.join(folder, marker))
  const wanted = isMarkerOurs ? [...files, { path: marker, key: '', content: () => '' }] : files
  const paths = new Set(wanted.map((file) => file.path))
  const copies = new Set([
    ...lines.flatMap((line) => (line.endsWith(copyNote) ? line.replace(copyNote, '') : [])),
    ...files.flatMap((file) => (file.origin?.endsWith('.html') ? file.path : [])),
  ])
  // An author who removes a lesson may put a page of their own in its place.
  const isReplacedPage = (file: string, existing: Buffer): boolean =>
    file.endsWith('.html') && !paths.has(file) && !copies.has(file) && !namesItself(file, existing)
  return {
    folder,
    files: wanted,
    obsolete: partial ? [] : listed.filter((file) => !paths.has(file)),
    owns: (file, existing) =>
      (ours.has(foldCase(file)) && !isReplacedPage(file, existing)) ||
      file.startsWith('_showwork/') ||
      hasChecksum(file, existing),
    matches: (existing, content) => existing.equals(content),
    owned: { stored, listed, lineFor: (file) => (copies.has(file) ? file + copyNote : file) },
  }
}

function staysInside(file: string): boolean {
  return !path.isAbsolute(file) && !file.split(/[/\\]/).includes('..')
}

function namesItself(page: string, content: Buffer): boolean {
  return content.includes(attribute('data-page', page.slice(0, -'.html'.length)).markup)
}
