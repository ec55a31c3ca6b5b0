import type { FindPiece } from './captions.ts'
import type { Cell, Lesson } from './lesson.ts'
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
    const lines = home.code.slice(0, piece.offset).split('\n')
    const place =
      piece.offset < 0
        ? placeOfCall(lesson, cell, callee, name)
        : { ...placeInCell(lesson, home, lines.length, (lines.at(-1) as string).length + 1), length: piece.length }
    return positionAt(place.line ?? 1, place.column ?? 1, place.length ?? 1)
  }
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
