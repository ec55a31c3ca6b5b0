import type { CellResult, Recording } from '../executor/recording.ts'
import { snapshotSvg } from '../figure/output.ts'
import type { CellOptions, Lesson } from '../lesson/lesson.ts'
import type { Rendered } from '../render/article.ts'
import { svgMark } from './mark.ts'
import {
  figurePath,
  type Snapshot,
  type SnapshotFigure,
  type SnapshotFile,
  type SnapshotOutput,
  volatile,
  yamlPath,
} from './snapshot.ts'
import { snapshotYaml } from './yaml.ts'

interface Run extends CellResult {
  options: CellOptions
}

/** A lesson's snapshot files, with paths relative to `snapshots/`. A lesson without results has none. */
export function snapshotFiles(
  lesson: Lesson,
  recording: Recording,
  rendered: Pick<Rendered, 'figures' | 'formats'>,
): SnapshotFile[] {
  const runs = lesson.cells.flatMap(({ run, options }): Run[] => {
    const result = run === undefined ? undefined : recording.cells[run]
    return result ? [{ ...result, options }] : []
  })
  const claims = runs.flatMap(({ claims, options }) => claims.map(({ text }) => (options.volatile ? volatile : text)))
  const snapshot: Snapshot = {
    values: valuesOf(runs, rendered.formats),
    claims: [...new Set(claims)],
    outputs: runs.flatMap(outputsOf),
    figures: figuresOf(runs, new Set(rendered.figures.map(({ name }) => name))),
  }
  if (snapshot.values.size + claims.length + snapshot.outputs.length + snapshot.figures.size === 0) return []
  const drawings = [...snapshot.figures].flatMap(([name, { svg }]) =>
    svg ? [{ path: figurePath(lesson.id, name), content: svg }] : [],
  )
  return [{ path: yamlPath(lesson.id), content: snapshotYaml(snapshot) }, ...drawings]
}

function valuesOf(runs: Run[], formats: Rendered['formats']): Map<string, string> {
  // Sorted, because the order in which the prose asks for them must not matter.
  const further = new Map<string, Rendered['formats']>()
  for (const format of formats.toSorted((a, b) => (a.spec < b.spec ? -1 : 1))) {
    further.set(format.key, [...(further.get(format.key) ?? []), format])
  }
  const lines = new Map<string, string>()
  for (const { values, options } of runs) {
    for (const value of values) {
      lines.set(value.key, options.volatile ? volatile : value.text)
      for (const { key, spec, text } of further.get(value.key) ?? []) {
        if (spec !== value.spec) lines.set(`${key}:${spec}`, options.volatile ? volatile : text)
      }
    }
  }
  return lines
}

function outputsOf({ outputs, options }: Run): SnapshotOutput[] {
  if (!options.include || !options.output) return []
  const cell = options.label
  const shown = outputs.flatMap((output): SnapshotOutput[] => {
    if (output.kind === 'figure') return []
    if (output.kind === 'table') return [{ ...output, cell, columns: output.columns.map(({ name }) => name) }]
    return [{ ...output, cell }]
  })
  // Even the number of a volatile cell's outputs may vary.
  return options.volatile && shown.length > 0 ? [{ kind: 'text', cell, text: volatile }] : shown
}

function figuresOf(runs: Run[], published: Set<string>): Map<string, SnapshotFigure> {
  const figures = new Map<string, SnapshotFigure>()
  for (const { outputs, options } of runs) {
    for (const output of outputs) {
      if (output.kind !== 'figure' || !published.has(output.name)) continue
      // Placeholders in these texts stay unfilled, so that a changed value changes only its own line.
      const { name, caption, alt } = output
      figures.set(
        name,
        options.volatile ? { alt: volatile } : { caption, alt, svg: `${svgMark}\n${snapshotSvg(output)}` },
      )
    }
  }
  return figures
}
