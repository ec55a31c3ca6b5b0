import { lessonId } from '../lesson/paths.ts'
import type { Asset } from '../render/article.ts'
import type { Diagnostic } from '../shared/diagnostic.ts'
import type { Input } from '../shared/inputs.ts'
import { siteFiles } from '../theme/files.ts'
import { linkPages } from '../theme/link-pages.ts'
import type { ArticleOf, Site, SiteFile } from '../theme/site.ts'
import { copyAssets } from './assets.ts'
import type { ProductStore } from './cache/products.ts'
import type { MadeLesson, MadePage } from './cache/state.ts'
import { findClashes } from './clashes.ts'
import { checkDraftFolders } from './draft-folders.ts'
import { engineFiles } from './interactive/files.ts'
import { checkLinks } from './links.ts'
import { siteFilesOf, snapshotsOf } from './page-files.ts'
import type { Project } from './project.ts'
import { readStyles } from './styles.ts'
import { sealed } from './writer/seal.ts'

/** All that a build would write, with each file's content left until it is needed. */
export interface Assembly {
  site: SiteFile[]
  snapshots: SiteFile[]
  /** The files, beyond the lessons' own inputs, that it was made from. */
  inputs: Input[]
  /** What is wrong between lessons. */
  diagnostics: Diagnostic[]
}

/** Joins made lessons into a site. Drafts get their pages if they were made, but never snapshots. */
export function assemble(project: Project, lessons: MadeLesson[], store: ProductStore): Assembly {
  const pages = lessons.flatMap(({ page }) => page ?? [])
  const { css, ...styles } = readStyles(project)
  const { title, description, url, repo } = project.config
  const site: Site = {
    ...{ title, description, url, repo, css, lang: project.defaults.lang, languages: project.defaults.languages },
    pages,
  }
  const pageById = new Map(pages.map((page) => [page.summary.id, page]))
  const articleOf: ArticleOf = (id) => store.get(pageById.get(id) as MadePage).article
  const themed = siteFiles(site, linkPages(site), articleOf).map((file) =>
    file.path.endsWith('.html') ? sealed(file) : file,
  )
  const paths = new Set(themed.map((file) => file.path))
  const loose = looseHtml(project, pages, paths)
  const assets = copyAssets(project, [...pages.flatMap((page) => page.assets), ...loose, ...styles.assets])
  const engine = pages.some(({ summary }) => summary.interactive) ? engineFiles() : []
  const files = [...themed, ...engine, ...pages.flatMap((page) => siteFilesOf(page, store)), ...assets.files]
  const snapshots = pages.filter(({ summary }) => !summary.draft).flatMap((page) => snapshotsOf(page, store))

  const others = new Set([...paths, ...loose.map((asset) => asset.path), ...unmadeFolderPages(project, lessons)])
  const links = checkLinks(lessons, project, (id) => others.has(`${id}.html`))
  const clashes = findClashes(files, pages)
  return {
    site: files,
    snapshots,
    inputs: [...styles.inputs, ...assets.inputs],
    diagnostics: [
      ...project.warnings,
      ...checkDraftFolders(project, lessons),
      ...styles.diagnostics,
      ...assets.diagnostics,
      ...links,
      ...(clashes.length > 0 ? clashes : findClashes(snapshots, [])),
    ],
  }
}

/** A link to an `.html` file that is no page of ours may be to an author's own, beside the lessons. */
function looseHtml({ fingerprints }: Project, pages: MadePage[], ours: Set<string>): Asset[] {
  return pages
    .flatMap(({ summary }) => summary.links)
    .flatMap(({ fallback }) => fallback ?? [])
    .filter((asset) => !ours.has(asset.path) && fingerprints.of('exists', asset.source) === 'file')
}

/** Folders have pages even if their lessons failed, or belong to another shard. */
function unmadeFolderPages({ files }: Project, lessons: MadeLesson[]): string[] {
  const settled = new Set(lessons.flatMap(({ file, page, draft }) => (page || draft ? [file] : [])))
  return files
    .filter((file) => !settled.has(file))
    .map((file) => lessonId(file).split('/'))
    .flatMap((parts) => parts.map((_, depth) => [...parts.slice(0, depth), 'index.html'].join('/')))
}
