// Results as a page shows them. A reader's browser loads this too.
import type { CellResult, Output, Recording, TableOutput } from '../executor/recording.ts'
import type { Figure } from '../figure/figure.ts'
import { type Marks, withMarks } from '../shared/number-marks.ts'
import { isNumber } from './fill.ts'

/** With `marks` in the numbers of its tables, figures and lists of values. What cells print stays as it is. */
export function localRecording(recording: Recording, marks?: Marks): Recording {
  return marks ? { cells: recording.cells.map((result) => localResult(result, marks)) } : recording
}

export function localResult(result: CellResult, marks?: Marks): CellResult {
  if (!marks) return result
  const outputs = result.outputs.map((output) => localOutput(output, marks))
  const values = result.values.map((each) => (isNumber(each) ? { ...each, text: withMarks(each.text, marks) } : each))
  return { ...result, outputs, values }
}

/** Exports apply this themselves, so the recordings that they are given must have English marks. */
export function localOutput<Shown extends Output>(output: Shown, marks?: Marks): Shown {
  if (!marks) return output
  if (output.kind === 'table') return { ...output, rows: localRows(output, marks) }
  return output.kind === 'figure' ? { ...output, svg: localSvg(output, marks) } : output
}

function localRows({ columns, rows }: TableOutput, marks: Marks): string[][] {
  const listed = columns.map(({ numbers }) => new Set(numbers))
  // A cell may list several numbers.
  const local = (text: string): string => withMarks(marks.decimal === ',' ? text.replaceAll(', ', '; ') : text, marks)
  return rows.map((texts, row) =>
    texts.map((text, column) => (columns[column]?.numeric || listed[column]?.has(row) ? local(text) : text)),
  )
}

function localSvg({ svg, numbers }: Figure, marks: Marks): string {
  const listed = new Set(numbers)
  let index = 0
  return svg.replace(/(<text(?: [^>]*)?\/?>)([^<]*)/g, (whole, tag: string, text: string) =>
    listed.has(index++) ? tag + withMarks(text, marks) : whole,
  )
}
