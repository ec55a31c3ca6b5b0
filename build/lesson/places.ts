import type { Node } from 'mdast'
import type { Place } from '../shared/diagnostic.ts'
import type { Cell, Lesson } from './lesson.ts'
import { namedCalls } from './named-calls.ts'
import type { Position } from './nodes.ts'

export type Source = Pick<Lesson, 'file' | 'source'>

/** Returns the position of `text`, which is at `offset` in some node's value. Offsets must not decrease. */
export type Locate = (offset: number, text: string) => Position

const lineCache = new WeakMap<Source, string[]>()

export function lineOf(source: Source, line: number): string {
  const lines = lineCache.get(source) ?? source.source.split('\n')
  lineCache.set(source, lines)
  return lines[line - 1] ?? ''
}

/** The place in the Markdown of a position in `cell.code`. Lines and columns count from 1. */
export function placeInCell(lesson: Source, cell: Cell, line: number, column: number): Place {
  const codeLines = cell.code.split('\n')
  const within = Math.min(Math.max(line, 1), codeLines.length)
  const code = codeLines[within - 1] ?? ''
  const offset = line > within ? code.length : column - 1
  const { start } = positionInCode(lesson, cell.line + within - 1, code, offset, 0)
  return { file: lesson.file, line: start.line, column: Math.max(1, start.column) }
}

/**
 * Where `cell` made something with a call such as `figure('name', …)`. That may stand in a function of another cell, or
 * compute the name. One in a helper file is placed at the fence.
 */
export function placeOfCall(lesson: Source & Pick<Lesson, 'cells'>, cell: Cell, callee: string, name: string): Place {
  const calls = [cell, ...lesson.cells.filter(({ run }) => run !== undefined)].flatMap((home) =>
    namedCalls(home.code).flatMap((call) => (call.callee === callee ? { ...call, home } : [])),
  )
  const call = calls.find((each) => each.name === name) ?? calls.find((each) => !each.name && each.home === cell)
  if (!call) return cell.fence
  const lines = call.home.code.slice(0, call.offset).split('\n')
  return { ...placeInCell(lesson, call.home, lines.length, (lines.at(-1) as string).length + 1), length: call.length }
}

/** The position of `offset` in `text`, a line of code. It lacks any list's or quote's prefix, so ends are aligned. */
export function positionInCode(source: Source, line: number, text: string, offset: number, length: number): Position {
  return positionAt(line, lineOf(source, line).length - text.length + offset + 1, length)
}

/** Where a node starts, underlined to its end or to the end of that line. */
export function placeOf(source: Source, { position }: Pick<Node, 'position'>): Place {
  if (!position) return { file: source.file }
  const { line, column } = position.start
  const end = position.end.line === line ? position.end.column : lineOf(source, line).length + 1
  return { file: source.file, line, column, length: Math.max(1, end - column) }
}

export function positionAt(line: number, column: number, length: number): Position {
  return { start: { line, column }, end: { line, column: column + length } }
}

/** A node's source, with its escapes and the prefixes of any list or quote. A node that a plugin made has none. */
export function sourceOf({ source }: Pick<Source, 'source'>, { position }: Pick<Node, 'position'>): string {
  return position?.start.offset === undefined ? '' : source.slice(position.start.offset, position.end.offset)
}

/** Maps offsets in `value` to the source, where it starts at or after `start` and its lines may have prefixes. */
export function locator(source: Source, start: { line: number; column: number } | undefined, value: string): Locate {
  let line = start?.line ?? 1
  let lineStart = 1 - (start?.column ?? 1)
  let lineEnd = value.indexOf('\n')
  return (offset, text) => {
    while (lineEnd >= 0 && lineEnd < offset) {
      line++
      lineStart = lineEnd + 1
      lineEnd = value.indexOf('\n', lineStart)
    }
    const typed = lineOf(source, line)
    const found = typed.indexOf(text, offset - lineStart)
    return positionAt(line, Math.max(0, found < 0 ? typed.indexOf(text) : found) + 1, text.length)
  }
}
