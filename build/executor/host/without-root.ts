import type { Run } from '../program.ts'

/** Makes paths in the project relative, since results may not depend on where it is. */
export function withoutRoot(run: Run, root: string): Run {
  const json = JSON.stringify(run)
  const folder = JSON.stringify(root).slice(1, -1)
  if (folder.length < 2 || !json.includes(folder)) return run
  const literal = folder.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&')
  const mention = new RegExp(`(?:file://|(?<![\\w.-])|(?<=\\\\[nt]))${literal}(/|\\\\\\\\|(?![\\w.-]))`, 'g')
  return JSON.parse(json.replace(mention, (_, separator) => (separator ? '' : '.')))
}
