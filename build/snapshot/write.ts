import type { CellResult } from '../executor/recording.ts'
import { snapshotSvg } from '../figure/output.ts'
import type { Joined } from '../join/joined.ts'
import { showsOutput } from '../lesson/cell-options.ts'
import type { Cell, Lesson } from '../lesson/lesson.ts'
import { canonicalKey } from '../lesson/link-paths.ts'
import { hasPath, valueName } from '../shared/placeholder.ts'
import { groupBy } from './group-by.ts'
import { svgMark } from './mark.ts'
import { type Snapshot, type SnapshotFigure, type SnapshotFile, type SnapshotOutput, volatile } from './snapshot.ts'
import { snapshotYaml } from './yaml.ts'

type Run = Cell & CellResult
type Results = Pick<Joined, 'lesson' | 'cells' | 'formats' | 'figures'> & Partial<Pick<Joined, 'quoted'>>

/** A lesson's snapshot files, with paths relative to `snapshots/`. A lesson without results has none. */
export function snapshotFiles(joined: Results): SnapshotFile[] {
  const { lesson, cells, formats, figures, quoted = new Map() } = joined
  const runs = cells.flatMap((cell): Run | [] => (cell.result ? { ...cell, ...cell.result } : []))
  const claims = runs.flatMap(({ claims, options }) => claims.map(({ text }) => (options.volatile ? volatile : text)))
  const snapshot: Snapshot = {
    values: new Map([...valuesOf(runs, formats), ...quotedValues(lesson, quoted)]),
    claims: [...new Set(claims)],
    outputs: runs.filter(showsOutput).flatMap(outputsOf),
    figures: figuresOf(runs, figures),
  }
  if (snapshot.values.size + claims.length + snapshot.outputs.length + snapshot.figures.size === 0) return []
  const drawings = [...snapshot.figures].flatMap(([name, { svg }]) =>
    svg ? [{ path: `${lesson.id}.${name}.svg`, content: svg }] : [],
  )
  return [{ path: `${lesson.id}.yaml`, content: snapshotYaml(snapshot) }, ...drawings]
}

function valuesOf(runs: Run[], formats: Joined['formats']): Map<string, string> {
  // Sorted, because the order in which the prose asks for them must not matter.
  const sorted = formats.toSorted((a, b) => (a.spec < b.spec ? -1 : 1))
  const further = groupBy(sorted, ({ key }) => key)
  const lines = new Map<string, string>()
  for (const { values, options } of runs) {
    const add = (name: string, text: string): unknown => lines.set(name, options.volatile ? volatile : text)
    for (const value of values) {
      add(value.key, value.text)
      for (const { key, spec, text } of further.get(value.key) ?? [])
        if (spec !== value.spec) add(`${key}:${spec}`, text)
    }
  }
  return lines
}

/** Other lessons' values, in just the formats that the page shows, and in an order that does not depend on the prose. */
function quotedValues(lesson: Lesson, quoted: Joined['quoted']): [name: string, text: string][] {
  const others = [...quoted.values()].filter(({ key }) => hasPath(key))
  const lines = others.map(({ key, spec, text, isVolatile }): [string, string] => [
    valueName({ key: canonicalKey(lesson, key), spec }),
    isVolatile ? volatile : text,
  ])
  return lines.sort(([a], [b]) => (a < b ? -1 : 1))
}

function outputsOf({ outputs, options }: Run): SnapshotOutput[] {
  const cell = options.label
  const shown = outputs.flatMap((output): SnapshotOutput[] => {
    if (output.kind === 'figure') return []
    if (output.kind === 'table')
      return [{ ...output, cell, columns: output.columns.map(({ name, label }) => label ?? name) }]
    return [{ ...output, cell }]
  })
  // Even the number of a volatile cell's outputs may vary.
  return options.volatile && shown.length > 0 ? [{ kind: 'text', cell, text: volatile }] : shown
}

function figuresOf(runs: Run[], published: Joined['figures']): Map<string, SnapshotFigure> {
  const figures = new Map<string, SnapshotFigure>()
  for (const { outputs, options } of runs) {
    for (const output of outputs) {
      if (output.kind !== 'figure' || !published.has(output.name)) continue
      // Placeholders in these texts stay unfilled, so that a changed value changes only its own line.
      const { name, caption, alt } = output
      if (options.volatile) figures.set(name, { alt: volatile })
      else figures.set(name, { caption, alt, svg: `${svgMark}\n${snapshotSvg(output)}` })
    }
  }
  return figures
}
