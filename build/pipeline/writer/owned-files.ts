import path from 'node:path'
import { readOrdinaryFile } from './read-file.ts'

export const ownedListFile = '.showwork-files'
const heading = '# The files that Showwork wrote here. It replaces or removes no others.'

/** The list, in a folder, of the files there that Showwork wrote. */
export interface OwnedFiles {
  /** The lines of the file that is there now, or nothing if there is none. */
  stored: string[] | undefined
  /** The paths among them that still count. */
  listed: string[]
  lineFor(file: string): string
}

export function readOwnedList(folder: string): string[] | undefined {
  const text = readOrdinaryFile(path.join(folder, ownedListFile))?.toString()
  return text?.split(/\r?\n/).filter((line) => line !== '' && !line.endsWith(heading))
}

export function ownedListText(lines: string[]): string {
  return `${[heading, ...lines].join('\n')}\n`
}
