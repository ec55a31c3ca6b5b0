import { existsSync } from 'node:fs'
import path from 'node:path'
import type { SiteFile } from '../../theme/site.ts'
import { folded } from '../clashes.ts'
import type { Destination } from './destination.ts'
import { readOrdinaryFile } from './read-file.ts'

const registerFile = '.showwork-files'
const registerHeading = '# The files that Showwork wrote here. It replaces or removes no others.'

export const figureMark = '<!-- Drawn by Showwork -->'
const pageMark = '<meta name="generator" content="Showwork">'

/** A `partial` site is one shard's, which leaves all other files as they are. */
export function siteDestination(folder: string, files: SiteFile[], partial: boolean): Destination {
  const lines = readOrdinaryFile(path.join(folder, registerFile))?.toString().split(/\r?\n/) ?? []
  const listed = lines.slice(1).filter(staysInside)
  const ours = new Set(listed.map(folded))
  // GitHub Pages would otherwise drop the theme's folder, whose name starts with `_`.
  const marker = '.nojekyll'
  const isMarkerOurs = ours.has(marker) || !existsSync(path.join(folder, marker))
  const wanted = isMarkerOurs ? [...files, { path: marker, key: '', content: () => '' }] : files
  const paths = new Set(wanted.map((file) => file.path))
  return {
    folder,
    files: wanted,
    obsolete: partial ? [] : listed.filter((file) => !paths.has(file)),
    // The marks keep a site ours when a tool has dropped its dot-files, or shards' sites were copied together.
    owns: (file, existing) => ours.has(folded(file)) || file.startsWith('_showwork/') || isMarked(existing),
    matches: (existing, content) => existing.equals(content),
    register: {
      path: registerFile,
      listed,
      contentFor: (all) => `${[registerHeading, ...all.toSorted()].join('\n')}\n`,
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
