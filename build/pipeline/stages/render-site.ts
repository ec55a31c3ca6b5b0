import { standaloneSvg } from '../../figure/output.ts'
import type { Diagnostic } from '../../shared/diagnostic.ts'
import { siteFiles } from '../../theme/files.ts'
import type { ArticleOf, SiteFile } from '../../theme/site.ts'
import type { ProductStore } from '../cache/products.ts'
import type { MadePage, Products } from '../cache/state.ts'
import { findClashes } from '../clashes.ts'
import { engineFiles } from '../interactive/files.ts'
import { sealed } from '../writer/seal.ts'
import type { CourseIndex } from './link.ts'

/** All that a build would write. Each file has a key, and its content is made only when asked for. */
export interface Output extends Pick<CourseIndex, 'inputs'> {
  site: SiteFile[]
  snapshots: SiteFile[]
  /** Those of the index, and clashes between paths. */
  diagnostics: Diagnostic[]
}

/**
 * Stage 5, for the whole site. A page's key holds its article's digest and what it uses of the index, so it is rendered
 * again only if one of them has changed. Drafts get their pages if they were built, but never snapshots.
 */
export function renderSite(index: CourseIndex, store: ProductStore): Output {
  const { pages } = index
  const pageById = new Map(pages.map((page) => [page.summary.id, page]))
  const articleOf: ArticleOf = (id) => store.get(pageById.get(id) as MadePage).article
  const themed = siteFiles(index.site, index.navigation, articleOf).map((file) =>
    file.path.endsWith('.html') ? sealed(file) : file,
  )
  const engine = pages.some(({ summary }) => summary.interactive) ? engineFiles() : []
  const site = [...themed, ...engine, ...pages.flatMap((page) => siteFilesOf(page, store)), ...index.assets]
  const snapshots = pages.filter(({ summary }) => !summary.draft).flatMap((page) => snapshotsOf(page, store))
  const clashes = findClashes(site, pages)
  const diagnostics = [...index.diagnostics, ...(clashes.length > 0 ? clashes : findClashes(snapshots, []))]
  return { site, snapshots, inputs: index.inputs, diagnostics }
}

/** What a lesson adds to the site beside its page: each figure in both themes, and what it needs to be interactive. */
function siteFilesOf(page: MadePage, store: ProductStore): SiteFile[] {
  const figures = page.figures.flatMap((name, index) =>
    (['light', 'dark'] as const).map((theme) =>
      fileOf(page, `${page.summary.id}.${name}.${theme}.svg`, () => {
        const figure = store.get(page).figures[index] as Products['figures'][number]
        return standaloneSvg(figure, theme, figure.label)
      }),
    ),
  )
  const others = page.siteFiles.map((path) => fileOf(page, path, () => store.get(page).siteFiles[path] as string))
  return [...figures.map(sealed), ...others]
}

export function snapshotsOf(page: MadePage, store: ProductStore): SiteFile[] {
  return page.snapshots.map((path) => fileOf(page, path, () => store.get(page).snapshots[path] as string))
}

function fileOf({ digest, summary }: MadePage, path: string, content: () => string): SiteFile {
  return { path, key: digest, content, origin: summary.file }
}
