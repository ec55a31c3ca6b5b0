import type { Place } from '../shared/diagnostic.ts'

/** Gives the place of an offset in a file's text. Offsets must not decrease. */
export function placeFinder(file: string, text: string): (offset: number) => Place {
  let [line, start, end] = [1, 0, text.indexOf('\n')]
  return (offset) => {
    for (; end >= 0 && end < offset; end = text.indexOf('\n', start)) [line, start] = [line + 1, end + 1]
    return { file, line, column: offset - start + 1 }
  }
}
