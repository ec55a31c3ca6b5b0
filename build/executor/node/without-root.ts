import { pathToFileURL } from 'node:url'
import { escapeRegExp } from '../../shared/escape-regexp.ts'
import type { Run } from '../program.ts'

/** Makes paths in the project relative, since results must not depend on the project's location. */
export function withoutRoot(run: Run, root: string): Run {
  const inUrl = pathToFileURL(root).pathname
  if (root.length < 2 || !mentions(run, [root, inUrl])) return run
  const spellings = [JSON.stringify(root).slice(1, -1), inUrl]
  const folders = spellings.map(escapeRegExp).join('|')
  // In JSON: a whole path or file URL, which may follow an escaped line break, and the separator after it.
  const mention = new RegExp(`(?:file://|(?<![\\w.-])|(?<=\\\\[nt]))(?:${folders})(/|\\\\\\\\|(?![\\w.-]))`, 'g')
  return JSON.parse(JSON.stringify(run).replace(mention, (_, separator) => (separator ? '' : '.')))
}

function mentions(value: unknown, texts: string[]): boolean {
  if (typeof value === 'string') return texts.some((text) => value.includes(text))
  return typeof value === 'object' && value !== null && Object.values(value).some((part) => mentions(part, texts))
}
