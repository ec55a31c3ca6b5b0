import { withResults } from '../../build/join/cells.ts'
import { snapshotFiles } from '../../build/snapshot/write.ts'

export const value = (key, text, spec = undefined) => ({ key, type: 'string', raw: text, text, spec })
export const printed = (text) => ({ kind: 'text', text })
export const table = (caption, names, ...rows) => ({
  kind: 'table',
  caption,
  columns: names.map((name) => ({ name })),
  rows,
})
export const figure = (name, radius = 1, alt = undefined) => ({
  kind: 'figure',
  name,
  alt,
  svg: `<svg viewBox="0 0 9 9">\n<circle id="${name}-1" r="${radius}"/>\n</svg>`,
})

/** The snapshot files of a lesson whose cells gave these results and had these options. */
export function filesOf(cells, { id = 'a', formats = [], published = undefined } = {}) {
  const results = cells.map(({ values = [], outputs = [], claims = [] }) => ({
    values,
    outputs,
    claims: claims.map((text) => ({ text, holds: true })),
  }))
  const lesson = {
    id,
    cells: cells.map(({ options }, run) => ({ run, options: { include: true, output: true, ...options } })),
  }
  const figures = published ?? results.flatMap(({ outputs }) => outputs.filter(({ kind }) => kind === 'figure'))
  const byName = new Map(figures.map((each) => [each.name, each]))
  return snapshotFiles({ lesson, cells: withResults(lesson, { cells: results }), figures: byName, formats })
}
