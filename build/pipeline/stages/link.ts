import type { Asset } from '../../join/joined.ts'
import { lessonId } from '../../lesson/paths.ts'
import type { Diagnostic } from '../../shared/diagnostic.ts'
import type { Input } from '../../shared/inputs.ts'
import { type LinkedPages, linkPages } from '../../theme/link-pages.ts'
import type { Site, SiteFile } from '../../theme/site.ts'
import type { BuiltLesson, BuiltPage } from '../cache/state.ts'
import { copyAssets } from '../linking/assets.ts'
import { type LinkedReferences, linkReferences } from '../linking/link-references.ts'
import { checkLinks } from '../linking/links.ts'
import type { Styles } from '../linking/styles.ts'
import type { Project } from '../project.ts'
import { checkEachReading } from '../solutions/readings.ts'
import { checkDraftFolders } from '../sources/draft-folders.ts'

/** What lessons know of each other. It is made from their summaries, and needs no article. */
export interface CourseIndex {
  site: Site
  /** Of the lessons that have one. */
  pages: BuiltPage[]
  /** Chapters' numbers, and where each reference leads. */
  references: LinkedReferences
  /** Each page's place in the site, and its neighbours. */
  navigation: LinkedPages
  /** The author's files that pages and style sheets link to. */
  assets: SiteFile[]
  /** The files, beyond the lessons' own inputs, that it was made from. */
  inputs: Input[]
  /** What is wrong between lessons, such as broken links. */
  diagnostics: Diagnostic[]
}

/** Stage 4: puts lessons in order, and finds the target of every link. `lessons` may be a part of the project's. */
export function link(project: Project, lessons: BuiltLesson[], styles: Styles): CourseIndex {
  const pages = lessons.flatMap(({ page }) => page ?? [])
  const { title, description, url, repo } = project.config
  const { lang, languages, strings } = project.defaults
  const unfilled: Site = { title, description, url, repo, css: styles.css, lang, languages, strings, pages }
  const leftOut = {
    lacksLessons: unbuiltLessons(project, lessons).length > 0,
    lacksResults: pages.some(({ isInterim }) => isInterim),
  }
  const references = linkReferences(unfilled, leftOut)
  const { site } = references
  const navigation = linkPages(site)
  const generated = new Set(navigation.views.map((view) => `${view.link.id}.html`))
  const ownHtml = authorsHtml(project, pages, generated)
  const assets = copyAssets(project, [...pages.flatMap((page) => page.assets), ...ownHtml, ...styles.assets])

  function brokenIn(reading: BuiltLesson[]): Diagnostic[] {
    const own = reading.flatMap(({ page }) => page ?? [])
    const { diagnostics } = reading === lessons ? references : linkReferences({ ...unfilled, pages: own }, leftOut)
    const html = authorsHtml(project, own, generated).map(({ path }) => path)
    const targets = new Set([...generated, ...html, ...unbuiltFolderPages(project, lessons)])
    return [...diagnostics, ...checkLinks(reading, project, (id) => targets.has(`${id}.html`))]
  }
  return {
    site,
    pages,
    references,
    navigation,
    assets: assets.files,
    inputs: [...styles.inputs, ...assets.inputs],
    diagnostics: [
      ...project.warnings,
      ...checkDraftFolders(project, lessons),
      ...styles.diagnostics,
      ...assets.diagnostics,
      ...checkEachReading(lessons, brokenIn),
    ],
  }
}

/** The project's lessons that have no results among `lessons`, because they failed or belong to another shard. */
export function unbuiltLessons({ files }: Project, lessons: BuiltLesson[]): string[] {
  const built = new Set(lessons.flatMap(({ file, page, draft }) => (page || draft ? file : [])))
  return files.filter((file) => !built.has(file))
}

/** A link to an `.html` file that is no page of ours may be to an author's own, beside the lessons. */
function authorsHtml({ fingerprints }: Project, pages: BuiltPage[], generated: Set<string>): Asset[] {
  return pages
    .flatMap(({ summary }) => summary.links)
    .flatMap(({ fallback }) => fallback ?? [])
    .filter((asset) => !generated.has(asset.path) && fingerprints.of('exists', asset.source) === 'file')
}

function unbuiltFolderPages(project: Project, lessons: BuiltLesson[]): string[] {
  return unbuiltLessons(project, lessons)
    .map((file) => lessonId(file).split('/'))
    .flatMap((parts) => parts.map((_, depth) => [...parts.slice(0, depth), 'index.html'].join('/')))
}
