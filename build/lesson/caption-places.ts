import type { FindPiece } from './captions.ts'
import type { Cell, Lesson } from './lesson.ts'
import type { Position } from './nodes.ts'
import { placeInCell, placeOfCall, positionAt } from './places.ts'

/** The call that gave a caption or a label, such as `figure('name', …)`. */
export interface Call {
  cell: Cell
  callee: string
  name?: string
}

/** A template literal is known by how it starts. */
const openingLength = 12

/** Finds the pieces of `text` in the code. One that the code does not spell out is placed at its text, or else its call. */
export function pieceFinder(text: string, { cell, callee, name = '' }: Call, lesson: Lesson): FindPiece {
  let start: { home: Cell; offset: number } | undefined
  return (typed) => {
    start ??= startOf(text, cell, lesson)
    const { home, offset: from } = start
    const [piece = { offset: from, length: 1 }] = spellings(typed, home.code, Math.max(0, from))
    if (piece.offset >= 0) return positionInCell(lesson, home, piece.offset, piece.length)
    const { line = 1, column = 1, length = 1 } = placeOfCall(lesson, cell, callee, name)
    return positionAt(line, column, length)
  }
}

export function positionInCell(lesson: Lesson, cell: Cell, offset: number, length: number): Position {
  const lines = cell.code.slice(0, offset).split('\n')
  const { line = 1, column = 1 } = placeInCell(lesson, cell, lines.length, (lines.at(-1) as string).length + 1)
  return positionAt(line, column, length)
}

/** The whole text may stand in a function or a constant of another cell. */
function startOf(text: string, cell: Cell, { cells }: Lesson): { home: Cell; offset: number } {
  for (const home of [cell, ...cells.filter(({ run }) => run !== undefined)]) {
    const [found] = spellings(text, home.code)
    if (found) return { home, offset: found.offset }
  }
  return { home: cell, offset: spellings(text.slice(0, openingLength), cell.code)[0]?.offset ?? -1 }
}

/** A string has its backslashes doubled, unless it is `String.raw`. */
function spellings(text: string, code: string, from = 0): { offset: number; length: number }[] {
  const forms = [text.replaceAll('\\', '\\\\'), text]
  return forms
    .map((form) => ({ offset: code.indexOf(form, from), length: form.length }))
    .filter(({ offset }) => offset >= 0)
}
