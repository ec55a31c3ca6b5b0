import { type Diagnostic, error } from '../../shared/diagnostic.ts'
import type { SiteFile } from '../../theme/site.ts'
import type { BuiltPage } from '../cache/state.ts'

type Claim = Pick<SiteFile, 'path' | 'origin'>

/** As a file system that ignores case and Unicode normalisation would see it. */
export const foldCase = (file: string): string => file.normalize().toLowerCase()

/** Finds files that would be one, or a file where a folder must be, on any common file system. */
export function findClashes(files: Claim[], pages: BuiltPage[]): Diagnostic[] {
  // The theme sees only one of two lessons with the same id.
  const twins = clashesAmong(pages.map(({ summary }) => ({ path: `${summary.id}.html`, origin: summary.file })))
  return twins.length > 0 ? twins : clashesAmong(files)
}

function clashesAmong(files: Claim[]): Diagnostic[] {
  const claims = new Map<string, Claim & { isFolder: boolean }>()
  const diagnostics = new Map<string, Diagnostic>()

  function claim(path: string, origin: string | undefined, isFolder: boolean): void {
    const earlier = claims.get(foldCase(path))
    if (!earlier) claims.set(foldCase(path), { path, origin, isFolder })
    else if (!(isFolder && earlier.isFolder && earlier.path === path)) {
      diagnostics.set(`${origin} ${earlier.origin}`, describe({ path, origin }, earlier))
    }
    const slash = path.lastIndexOf('/')
    if (!earlier && slash > 0) claim(path.slice(0, slash), origin, true)
  }

  for (const { path, origin } of files) claim(path, origin, false)
  return [...diagnostics.values()]
}

function describe(...pair: [Claim, Claim]): Diagnostic {
  const [one, other] = pair[0].origin ? pair : [pair[1], pair[0]]
  const rival = other.origin ? `\`${other.origin}\`` : 'Showwork itself'
  const message =
    one.path === other.path
      ? `This needs the path \`${one.path}\`, and so does ${rival}.`
      : `This needs the path \`${one.path}\`, and ${rival} needs \`${other.path}\`. Many file systems take them for one.`
  const place = one.origin ? { file: one.origin } : undefined
  return error('path-clash', place, message, 'Rename one of them, by more than letter case.')
}
