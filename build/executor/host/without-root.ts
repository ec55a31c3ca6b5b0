import { pathToFileURL } from 'node:url'
import type { Run } from '../program.ts'

/** Makes paths in the project relative, since results may not depend on where it is. */
export function withoutRoot(run: Run, root: string): Run {
  const json = JSON.stringify(run)
  const spellings = [JSON.stringify(root).slice(1, -1), pathToFileURL(root).pathname]
  if (root.length < 2 || !spellings.some((folder) => json.includes(folder))) return run
  const literal = spellings.map((folder) => folder.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&')).join('|')
  const mention = new RegExp(`(?:file://|(?<![\\w.-])|(?<=\\\\[nt]))(?:${literal})(/|\\\\\\\\|(?![\\w.-]))`, 'g')
  return JSON.parse(json.replace(mention, (_, separator) => (separator ? '' : '.')))
}
