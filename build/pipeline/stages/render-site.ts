import { standaloneSvg } from '../../figure/output.ts'
import type { Diagnostic } from '../../shared/diagnostic.ts'
import { previewFile } from '../../theme/previews/file.ts'
import type { ArticleOf, SiteFile } from '../../theme/site.ts'
import { siteFiles } from '../../theme/site-files.ts'
import type { OutputStore } from '../cache/output-store.ts'
import type { BuiltLesson, BuiltPage, LessonOutput } from '../cache/state.ts'
import { engineFiles } from '../interactive/engine-files.ts'
import { findClashes } from '../linking/clashes.ts'
import type { LinkedReferences } from '../linking/link-references.ts'
import { readStyles } from '../linking/styles.ts'
import type { Project } from '../project.ts'
import { withChecksum } from '../writer/checksum.ts'
import { type CourseIndex, link } from './link.ts'

/** All that a build would write. Each file has a key, and its content is made only when asked for. */
export interface SiteOutput extends Pick<CourseIndex, 'inputs'> {
  site: SiteFile[]
  snapshots: SiteFile[]
  /** Those of the index, and clashes between paths. */
  diagnostics: Diagnostic[]
}

/**
 * Stage 5, for the whole site. A page's key holds its article's digest and what it uses of the index, so it is rendered
 * again only if one of them has changed. Drafts get their pages if they were built, but never snapshots.
 */
export function renderSite(index: CourseIndex, store: OutputStore): SiteOutput {
  const { pages } = index
  const pageById = new Map(pages.map((page) => [page.summary.id, page]))
  const articleOf: ArticleOf = (id) =>
    index.references.fillerOf(id).article(store.get(pageById.get(id) as BuiltPage).article)
  const themed = siteFiles(index.site, index.navigation, articleOf).map((file) =>
    file.path.endsWith('.html') ? withChecksum(file) : file,
  )
  const previews = index.site.pages.flatMap((page) =>
    index.references.referredTo.has(page.summary.id) ? previewFile(page, articleOf) : [],
  )
  const engine = pages.some(({ summary }) => summary.interactive) ? engineFiles() : []
  const site = [
    ...themed,
    ...previews,
    ...engine,
    ...pages.flatMap((page) => siteFilesOf(page, index.references, store)),
    ...index.assets,
  ]
  const snapshots = pages.filter(({ summary }) => !summary.draft).flatMap((page) => snapshotsOf(page, store))
  const clashes = findClashes(site, pages)
  const diagnostics = [...index.diagnostics, ...(clashes.length > 0 ? clashes : findClashes(snapshots, []))]
  return { site, snapshots, inputs: index.inputs, diagnostics }
}

/** The last two stages together. */
export async function linkAndRender(project: Project, lessons: BuiltLesson[], store: OutputStore): Promise<SiteOutput> {
  return renderSite(link(project, lessons, await readStyles(project)), store)
}

/** What a lesson adds to the site beside its page: each figure in both themes, and what it needs to be interactive. */
function siteFilesOf(built: BuiltPage, references: LinkedReferences, store: OutputStore): SiteFile[] {
  const { id } = built.summary
  const filler = references.fillerOf(id)
  const page = { ...built, digest: filler.key(built.digest) }
  const figures = page.figures.flatMap((name, index) =>
    (['light', 'dark'] as const).map((theme) =>
      fileOf(page, `${id}.${name}.${theme}.svg`, () => {
        const figure = store.get(built).figures[index] as LessonOutput['figures'][number]
        return standaloneSvg(figure, theme, figure.label && filler.text(figure.label))
      }),
    ),
  )
  const others = page.siteFiles.map((path) => {
    const content = (): string => store.get(built).siteFiles[path] as string
    // Only the notebook has prose. The others hold code and data, which must stay as they are.
    return path.endsWith('.notebook.js')
      ? fileOf(page, path, () => filler.markup(content()))
      : fileOf(built, path, content)
  })
  return [...figures.map(withChecksum), ...others]
}

export function snapshotsOf(page: BuiltPage, store: OutputStore): SiteFile[] {
  return page.snapshots.map((path) => fileOf(page, path, () => store.get(page).snapshots[path] as string))
}

function fileOf({ digest, summary }: BuiltPage, path: string, content: () => string): SiteFile {
  return { path, key: digest, content, origin: summary.file }
}
