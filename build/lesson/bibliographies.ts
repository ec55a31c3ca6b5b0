import { posix } from 'node:path'
import type { BibliographyFile } from './citation.ts'
import type { Defaults } from './defaults.ts'
import type { FrontMatter } from './front-matter.ts'
import type { Settings } from './lesson.ts'
import { linkTarget } from './link-paths.ts'
import { placeOf, type Source } from './places.ts'

/** The files that a lesson cites from, its own before the config's. `false` in either place turns citations off. */
export function bibliographiesOf(
  { settings, positions }: FrontMatter,
  defaults: Defaults,
  source: Source,
): Pick<Settings, 'bibliography' | 'bibliographies'> {
  if (settings.bibliography === false || defaults.bibliography === false) return { bibliography: false }
  const own = [settings.bibliography ?? []].flat().map(
    (typed): BibliographyFile => ({
      typed,
      file: linkTarget(source.file, typed).source,
      place: placeOf(source, { position: positions.bibliography }),
    }),
  )
  const shared = [defaults.bibliography ?? []].flat().map((typed) => ({
    typed,
    file: posix.normalize(typed.replaceAll('\\', '/')),
  }))
  const files = [...own, ...shared].filter(({ file }, at, all) => all.findIndex((each) => each.file === file) === at)
  return files.length > 0 ? { bibliographies: files } : {}
}
