// Results as a page shows them, with a language's marks in their numbers. A reader's browser loads this too.
import type { Output, RecordedValue, TableOutput } from '../executor/recording.ts'
import type { Figure } from '../figure/figure.ts'
import { type Marks, turnMarks, withMarks } from '../shared/number-marks.ts'
import { isNumber } from './fill.ts'

export function localValues(values: RecordedValue[], marks?: Marks): RecordedValue[] {
  return values.map((value) => (marks && isNumber(value) ? { ...value, text: withMarks(value.text, marks) } : value))
}

/** What cells print stays as it is. */
export function localOutput<Shown extends Output>(output: Shown, marks?: Marks): Shown {
  if (!marks) return output
  if (output.kind === 'table') return { ...output, rows: localRows(output, marks) }
  return output.kind === 'figure' && output.numbers ? { ...output, svg: localSvg(output, marks) } : output
}

function localRows({ columns, rows }: TableOutput, marks: Marks): string[][] {
  const listed = columns.map(({ numbers }) => new Set(numbers))
  const local = (text: string): string => turnMarks(text, undefined, marks)
  return rows.map((texts, row) =>
    texts.map((text, column) => (columns[column]?.numeric || listed[column]?.has(row) ? local(text) : text)),
  )
}

function localSvg({ svg, numbers }: Figure, marks: Marks): string {
  const listed = new Set(numbers)
  let index = 0
  return svg.replace(/(<text(?: [^<>]*)?\/?>)([^<]*)/g, (whole, tag: string, text: string) =>
    listed.has(index++) ? tag + withMarks(text, marks) : whole,
  )
}
