import { standaloneSvg } from '../figure/output.ts'
import type { SiteFile } from '../theme/site.ts'
import type { ProductStore } from './cache/products.ts'
import type { MadePage, Products } from './cache/state.ts'
import { sealed } from './writer/seal.ts'

/** What a lesson adds to the site beside its page: each figure in both themes, and what it needs to be interactive. */
export function siteFilesOf(page: MadePage, store: ProductStore): SiteFile[] {
  const figures = page.figures.flatMap((name, index) =>
    (['light', 'dark'] as const).map((theme) =>
      fileOf(page, `${page.summary.id}.${name}.${theme}.svg`, () => {
        const figure = store.get(page).figures[index] as Products['figures'][number]
        return standaloneSvg(figure, theme, figure.label)
      }),
    ),
  )
  return [
    ...figures.map(sealed),
    ...page.siteFiles.map((path) => fileOf(page, path, () => store.get(page).siteFiles[path] as string)),
  ]
}

export function snapshotsOf(page: MadePage, store: ProductStore): SiteFile[] {
  return page.snapshots.map((path) => fileOf(page, path, () => store.get(page).snapshots[path] as string))
}

function fileOf({ digest, summary }: MadePage, path: string, content: () => string): SiteFile {
  return { path, key: digest, content, origin: summary.file }
}
