import { Bundler } from '../../executor/node/bundler.ts'
import type { Article, Asset } from '../../render/article.ts'
import { type Diagnostic, hasErrors } from '../../shared/diagnostic.ts'
import type { Input } from '../../shared/inputs.ts'
import { snapshotFiles } from '../../snapshot/write.ts'
import type { Products } from '../cache/state.ts'
import type { Project } from '../project.ts'
import type { Joined } from './join.ts'
import type { Results } from './run.ts'

export interface RenderedLesson {
  /** Unset if there is an error. */
  products?: Products
  assets: Asset[]
  /** What being interactive publishes of the project, beside the page. */
  published?: string[]
  inputs: Input[]
  /** Those of joining and of rendering. */
  diagnostics: Diagnostic[]
}

/** Stage 5, for one lesson: its article, figures, snapshots and what a reader's Run needs. */
export async function render(
  project: Project,
  joined: Joined,
  { runs = [], inputs }: Results,
  bundler = new Bundler(project.root),
): Promise<RenderedLesson> {
  const { lesson, recording, summary, assets } = joined
  const interactive =
    lesson.settings.interactive && !hasErrors(joined.diagnostics)
      ? await (await import('../interactive/publish.ts')).makeInteractive(
          { project, lesson, runs, inputs, bundler },
          joined,
        )
      : undefined
  const diagnostics = [...joined.diagnostics, ...(interactive?.diagnostics ?? [])]
  const outcome = { assets, published: interactive?.published, inputs: interactive?.inputs ?? [], diagnostics }
  if (hasErrors(diagnostics)) return outcome

  const { html, features } = joined.article
  const article: Article = interactive
    ? { ...joined.article, html: html + interactive.html, features: [...features, 'interactive'] }
    : joined.article
  const snapshots = snapshotFiles(lesson, recording, joined).map(({ path, content }) => [path, content])
  const products: Products = {
    summary,
    article,
    figures: publishedFigures(joined),
    siteFiles: interactive?.siteFiles ?? {},
    snapshots: Object.fromEntries(snapshots),
  }
  return { ...outcome, products }
}

function publishedFigures({ recording, figures }: Joined): Products['figures'] {
  const labels = new Map(figures.map(({ name, label }) => [name, label]))
  const drawn = recording.cells.flatMap(({ outputs }) => outputs).filter((output) => output.kind === 'figure')
  return drawn.filter(({ name }) => labels.has(name)).map(({ name, svg }) => ({ name, svg, label: labels.get(name) }))
}
