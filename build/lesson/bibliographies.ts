import { posix } from 'node:path'
import type { BibliographyFile } from './citation.ts'
import type { Defaults } from './defaults.ts'
import type { FrontMatter } from './front-matter.ts'
import type { Settings } from './lesson.ts'
import { linkTarget } from './link-paths.ts'
import { placeOf, positionAt } from './places.ts'
import { addWarning, type Reporter } from './reporter.ts'

/** Pandoc's settings that we lack. */
const remedies = new Map([
  ['csl', 'Remove it. There is one style, by author and year; the plugin rehype-citation has others.'],
  ['nocite', 'Remove it, and cite those sources in the text, such as under "Further reading".'],
])

/** The files that a lesson cites from, its own before the config's. `false` in either place turns citations off. */
export function bibliographiesOf(
  { settings, positions, length }: FrontMatter,
  defaults: Defaults,
  reporter: Reporter,
): Pick<Settings, 'bibliography' | 'bibliographies'> {
  if (settings.bibliography === false || defaults.bibliography === false) return { bibliography: false }
  const own = [settings.bibliography ?? []].flat().map(
    (typed): BibliographyFile => ({
      typed,
      file: linkTarget(reporter.file, typed).source,
      place: placeOf(reporter, { position: positions.bibliography }),
    }),
  )
  const shared = [defaults.bibliography ?? []].flat().map((typed) => ({
    typed,
    file: posix.normalize(typed.replaceAll('\\', '/')),
  }))
  const files = [...own, ...shared].filter(({ file }, at, all) => all.findIndex((each) => each.file === file) === at)
  if (files.length === 0) return {}
  for (const [index, line] of reporter.source.slice(0, length).split('\n').entries()) {
    const [name = ''] = /^\w+(?= *[:=])/.exec(line) ?? []
    const remedy = remedies.get(name)
    const position = positionAt(index + 1, 1, name.length)
    if (remedy) addWarning(reporter, 'front-matter', { position }, `\`${name}\` has no effect.`, remedy)
  }
  return { bibliographies: files }
}
