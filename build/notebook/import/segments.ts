import type { Span } from '../offsets.ts'

/** Something for the author to do or to know, on a line of a segment, counted from 0. */
export interface Todo {
  line: number
  message: string
}

/** A piece of the text of the lesson that is being written. */
export interface Segment {
  text: string
  /** Set for prose that was written for another tool, where Showwork's syntax can only be an accident. */
  foreign?: boolean
  todos?: Todo[]
}

export interface Edit extends Span {
  text: string
  todo?: string
}

export function joinSegments(segments: Segment[]): string {
  return segments.map(({ text }) => text).join('')
}

/** Tells whether an offset lies in foreign prose. */
export function foreignTest(segments: Segment[]): (offset: number) => boolean {
  const marks = new Uint8Array(segments.reduce((sum, { text }) => sum + text.length, 0))
  let at = 0
  for (const { text, foreign } of segments) {
    marks.fill(foreign ? 1 : 0, at, at + text.length)
    at += text.length
  }
  return (offset) => marks[offset] === 1
}

/** Of two edits that overlap, the first wins. */
export function applyEdits(segments: Segment[], given: Edit[]): Segment[] {
  const edits = given.toSorted((a, b) => a.from - b.from)
  const result: Segment[] = []
  let [start, done, next] = [0, 0, 0]
  for (const segment of segments) {
    const end = start + segment.text.length
    const keep = (to: number): void => {
      const todos = done <= start ? segment.todos : undefined
      result.push({ ...segment, text: segment.text.slice(Math.max(0, done - start), to - start), todos })
    }
    for (let edit = edits[next]; edit && edit.from < end; edit = edits[++next]) {
      if (edit.from < done) continue
      keep(edit.from)
      result.push({ text: edit.text, todos: edit.todo ? [{ line: 0, message: edit.todo }] : undefined })
      done = edit.to
    }
    keep(end)
    start = end
  }
  return result
}

/** The to-dos, with lines of the whole text that count from 1. */
export function todosOf(segments: Segment[]): Todo[] {
  let first = 1
  return segments.flatMap(({ text, todos = [] }) => {
    const placed = todos.map(({ line, message }) => ({ line: first + line, message }))
    first += lineCount(text) - 1
    return placed
  })
}

export function lineCount(text: string): number {
  return text.split('\n').length
}

/** An HTML comment, so that the text stays in the lesson's file and off its page. */
export function commentedOut(text: string): string {
  return `<!-- Hidden in the notebook:\n\n${text.replaceAll('<!--', '<! --').replace(/--(?=!?>)/g, '-- ')}\n\n-->`
}
