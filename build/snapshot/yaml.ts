// Written by hand: the layout is fixed and tiny, and loading a YAML library would cost a small build a tenth of its time.
import { unicodeEscape } from '../shared/escape.ts'
import { yamlMark } from './mark.ts'
import type { Snapshot, SnapshotFigure, SnapshotOutput } from './snapshot.ts'

/** What JSON leaves as it is, but YAML forbids or may read as a line break. */
const unprintable = /[\u007f-\u009f\u2028\u2029\ufeff\ufffe\uffff]/g
const unfitForBlock = /[^\P{Cc}\n\t]|[\p{Cs}\u2028\u2029\ufeff\ufffe\uffff]/u

export function snapshotYaml({ values, claims, outputs, figures }: Snapshot): string {
  const sections = {
    values: [...values].map(([key, text]) => `${keyOf(key)}: ${quoted(text)}`),
    claims: claims.map((text) => `- ${quoted(text)}`),
    outputs: outputs.flatMap((output) => outputLines(output).map((line, at) => (at ? indent(line) : `- ${line}`))),
    figures: [...figures].flatMap(([name, figure]) => figureLines(name, figure)),
  }
  const body = Object.entries(sections).flatMap(([name, lines]) =>
    lines.length > 0 ? [`${name}:`, ...lines.map(indent)] : [],
  )
  return `${yamlMark}\n${body.join('\n')}\n`
}

function outputLines(output: SnapshotOutput): string[] {
  const cell = field('cell', output.cell)
  if (output.kind !== 'table') return [...cell, ...textLines(output.kind, output.text)]
  const rows = [output.columns, ...output.rows].map((row) => `  - [${row.map(quoted).join(', ')}]`)
  return [...cell, ...field('name', output.name), ...field('caption', output.caption), 'table:', ...rows]
}

/** One line of the file for each line of the text, so that git shows which of them changed. */
function textLines(name: string, text: string): string[] {
  const body = text.replace(/\n$/, '')
  const lines = body.split('\n')
  const isBlank = (line = ''): boolean => line.trim() === ''
  if (unfitForBlock.test(text) || isBlank(lines.at(-1)) || (lines[0] !== '' && isBlank(lines[0]))) {
    return [`${name}:`, ...text.split('\n').map((line) => `  - ${quoted(line)}`)]
  }
  if (lines.length === 1 && body === text) return field(name, text)
  return [`${name}: |${/^\s/.test(text) ? '2' : ''}${body === text ? '-' : ''}`, ...lines.map(indent)]
}

function figureLines(name: string, { caption, alt }: SnapshotFigure): string[] {
  const fields = [...field('caption', caption), ...field('alt', alt)]
  return [`${keyOf(name)}:${fields.length > 0 ? '' : ' {}'}`, ...fields.map(indent)]
}

function field(name: string, text: string | undefined): string[] {
  return text === undefined ? [] : [`${name}: ${quoted(text)}`]
}

function indent(line: string): string {
  return line && `  ${line}`
}

function keyOf(key: string): string {
  return /^(?!(?:true|false|null)$)[\p{L}_][\p{L}\p{M}\p{N}_-]*$/iu.test(key) ? key : quoted(key)
}

function quoted(text: string): string {
  return JSON.stringify(text).replace(unprintable, unicodeEscape)
}
