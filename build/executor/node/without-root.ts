import { pathToFileURL } from 'node:url'
import { escapeRegExp } from '../../shared/escape-regexp.ts'

/** Makes paths in the project relative, since results must not depend on the project's location. */
export function withoutRoot<Results>(results: Results, root: string): Results {
  const inUrl = pathToFileURL(root).pathname
  if (root.length < 2 || !mentions(results, [...new Set([root, inUrl])])) return results
  const folders = spellingsOf(root).map(escapeRegExp).join('|')
  // In JSON: a whole path or file URL, which may follow an escaped line break, and the separator after it.
  const mention = new RegExp(`(?:file://|(?<![\\w.-])|(?<=\\\\[nt]))(?:${folders})(/|\\\\\\\\|(?![\\w.-]))`, 'g')
  return JSON.parse(JSON.stringify(results).replace(mention, (_, separator) => (separator ? '' : '.')))
}

/** How the project's folder stands in JSON: as a path, and in a file URL. */
export function spellingsOf(root: string): string[] {
  return [JSON.stringify(root).slice(1, -1), pathToFileURL(root).pathname]
}

function mentions(value: unknown, texts: string[]): boolean {
  if (typeof value === 'string') return texts.some((text) => value.includes(text))
  return typeof value === 'object' && value !== null && Object.values(value).some((part) => mentions(part, texts))
}
