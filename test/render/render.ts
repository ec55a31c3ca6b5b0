import { expect } from 'vitest'
import { formatValue } from '../../build/executor/kit/format.ts'
import { joinLesson } from '../../build/join/join.ts'
import { renderArticle } from '../../build/render/render-article.ts'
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

/** `results` lists the values and outputs of each cell that runs. */
export async function render(text, results = [], options = {}) {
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
    ...rendered.article,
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
