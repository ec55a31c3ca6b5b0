import { existsSync } from 'node:fs'
import path from 'node:path'
import type { SiteFile } from '../../theme/site.ts'
import { folded } from '../clashes.ts'
import type { Destination } from './destination.ts'
import { readOrdinaryFile } from './read-file.ts'

const registerFile = '.showwork-files'
const registerHeading = '# The files that Showwork wrote here. It replaces or removes no others.'
/** Follows an author's own HTML file, which unlike a page has no mark. */
const copyNote = '\t(copied)'

export const figureMark = '<!-- Drawn by Showwork -->'
const pageMark = '<meta name="generator" content="Showwork">'

/** A `partial` site is one shard's, which leaves all other files as they are. */
export function siteDestination(folder: string, files: SiteFile[], partial: boolean): Destination {
  const lines = readOrdinaryFile(path.join(folder, registerFile))?.toString().split(/\r?\n/) ?? []
  const listed = lines
    .slice(1)
    .map((line) => line.replace(copyNote, ''))
    .filter(staysInside)
  const ours = new Set(listed.map(folded))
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
  const mustBeMarked = (file: string): boolean => file.endsWith('.html') && !paths.has(file) && !copies.has(file)
  return {
    folder,
    files: wanted,
    obsolete: partial ? [] : listed.filter((file) => !paths.has(file)),
    // The marks keep a site ours when a tool has dropped its dot-files, or shards' sites were copied together.
    owns: (file, existing) =>
      (ours.has(folded(file)) && !mustBeMarked(file)) || file.startsWith('_showwork/') || isMarked(existing),
    matches: (existing, content) => existing.equals(content),
    register: {
      path: registerFile,
      listed,
      contentFor: (all) =>
        `${[registerHeading, ...all.toSorted().map((file) => (copies.has(file) ? file + copyNote : file))].join('\n')}\n`,
    },
    scanned: [],
  }
}

function staysInside(file: string): boolean {
  return file !== '' && !path.isAbsolute(file) && !file.split(/[/\\]/).includes('..')
}

function isMarked(content: Buffer): boolean {
  return content.subarray(0, 400).includes(pageMark) || content.subarray(-40).includes(figureMark)
}
