// Which names and paths a notebook's files may have.

/** By path in the project. */
export type Files = Map<string, Buffer>

/** What a build, npm or an editor would load or own, and other lessons. */
const reserved =
  /^(?:site|snapshots)\/|^(?:package(?:-lock)?\.json|[jt]sconfig\.json|showwork\.config\.\w+)$|^lessons\/(?:[^_/][^/]*\/)*[^_/][^/]*\.md$/i

/** A file name that is valid on Windows too, and has no leading `_` or `.`, which would hide it from the build. */
export function safeName(name: string, otherwise: string): string {
  const valid = name.normalize().replace(/[<>:"/\\|?*\p{C}]+/gu, '-')
  const short = [...valid.replace(/^[\s._-]+/, '')].slice(0, 60).join('')
  const safe = short.replace(/[\s.]+$/, '')
  return /^(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$)/i.test(safe) ? `${otherwise}-${safe}` : safe || otherwise
}

/** Whether a notebook may put a file at this path of the project. */
export function isSafePath(file: string): boolean {
  const isPlain = (name: string): boolean => /^[^.]/.test(name) && !/[\\:\p{Cc}]|^node_modules$/iu.test(name)
  return file.split('/').every(isPlain) && !reserved.test(file)
}
