import { posix } from 'node:path'
import type { BibliographyFile } from './citation.ts'
import type { Defaults } from './defaults.ts'
import type { FrontMatter } from './front-matter.ts'
import { linkTarget } from './link-paths.ts'
import { placeOf, type Source } from './places.ts'

/** The files that a lesson cites from, its own before the config's. Unset if there are none. */
export function bibliographiesOf(
  { settings, positions }: FrontMatter,
  defaults: Defaults,
  source: Source,
): BibliographyFile[] | undefined {
  if (settings.bibliography === false) return undefined
  const own = [settings.bibliography ?? []].flat().map((typed) => ({
    typed,
    file: linkTarget(source.file, typed).source,
    place: placeOf(source, { position: positions.bibliography }),
  }))
  const shared = [defaults.bibliography || []].flat().map((typed) => ({
    typed,
    file: posix.normalize(typed.replaceAll('\\', '/')),
  }))
  const files = [...own, ...shared].filter(({ file }, at, all) => all.findIndex((each) => each.file === file) === at)
  return files.length > 0 ? files : undefined
}
