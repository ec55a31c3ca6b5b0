import { expect } from 'vitest'
import { formatValue } from '../../build/executor/kit/format.ts'
import { joinLesson } from '../../build/join/join.ts'
import { linkReferences } from '../../build/pipeline/linking/link-references.ts'
import { renderArticle } from '../../build/render/render-article.ts'
import { hasErrors } from '../../build/shared/diagnostic.ts'
import { read, said } from '../lesson/read.ts'

export const value = (key, raw, spec) => ({
  key,
  type: typeof raw,
  raw: String(raw),
  spec,
  text: formatValue(raw, spec),
})
export const printed = (text) => ({ kind: 'text', text })
export const drawn = (name, options) => ({ kind: 'figure', name, svg: '<svg viewBox="0 0 1 1">\n</svg>', ...options })

/** The pages of several lessons, by id. Each is given as its text, or as the arguments of `render`. */
export async function renderCourse(lessons) {
  const given = Object.entries(lessons).map(([id, each]) => [id, ...[each].flat()])
  const pages = given.map(([id, text, results, options]) =>
    unlinked(text, results, { file: `lessons/${id}.md`, ...options }),
  )
  return Object.fromEntries(linked(await Promise.all(pages)).map((page) => [page.summary.id, page]))
}

/** `results` lists the values and outputs of each cell that runs. */
export async function render(text, results, options) {
  return linked([await unlinked(text, results, options)])[0]
}

function linked(pages) {
  const { lang, languages, strings } = pages[0].settings
  const site = { lang, languages, strings, pages: pages.map(({ summary }) => ({ summary, digest: '' })) }
  const references = linkReferences(site)
  return pages.map((page, at) => {
    const { summary } = references.site.pages[at]
    const filler = references.fillerOf(summary.id)
    const article = filler.article(page.article)
    // A build links no lesson that has an error of its own.
    const ofLinks = references.diagnostics.filter(
      ({ place }) => place.file === summary.file && !hasErrors(page.diagnostics),
    )
    return {
      ...page,
      ...article,
      article,
      summary,
      figures: filler.data(page.figures),
      diagnostics: [...page.diagnostics, ...ofLinks],
      faults: [...page.faults, ...said(ofLinks)],
    }
  })
}

async function unlinked(text, results = [], options = {}) {
  const { lesson, diagnostics } = await read(text, options)
  const cells = lesson.cells
    .filter(({ run }) => run !== undefined)
    .map(({ run }) => results[run] ?? [])
    .map((all) => ({ values: all.filter((each) => each.key), outputs: all.filter((each) => each.kind), claims: [] }))
  const joined = await joinLesson(lesson, { cells }, options.isFile)
  const rendered = await renderArticle(joined, options)
  const { assets, formats } = joined
  const figures = [...joined.figures.values()].map(({ name, label }) => ({ name, label }))
  return {
    ...rendered,
    settings: lesson.settings,
    assets,
    formats,
    figures,
    faults: said([...diagnostics, ...rendered.diagnostics]),
  }
}

/** The HTML of a lesson that has no faults. */
export async function html(text, results, options) {
  const rendered = await render(text, results, options)
  expect(rendered.faults).toEqual([])
  return rendered.html
}
