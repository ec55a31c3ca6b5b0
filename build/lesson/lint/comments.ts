// An HTML comment that does not end where its author thinks publishes what it was meant to hide.
import type { Node, RootContent } from 'mdast'
import { fenceMarker } from '../fence-info.ts'
import { type Locate, lineOf } from '../places.ts'
import { addError, type Reading } from '../reading.ts'
import { typedProse } from './typed-prose.ts'

/** A comment's delimiters, also where a word processor has made dashes of the hyphens. Escapes are skipped. */
const marks = /\\.|(<! ?[-–—]+|<--(?= [^\n<]*-->$))|((?<!-)--+>)/gm

export function mayHaveComments(source: string): boolean {
  return /<! ?[-–—]|<-- /.test(source)
}

/** Whether `text` is one comment, closed or not, and nothing else. */
export function isLoneComment(text: string): boolean {
  const trimmed = text.trim()
  return trimmed.startsWith('<!--') && [-1, trimmed.length - 3].includes(trimmed.indexOf('-->'))
}

/** Takes a lesson's comments and the text around them, in order, and refuses comment delimiters that are left over. */
export class CommentCheck {
  readonly #reading: Reading
  readonly #typed: ReturnType<typeof typedProse>
  /** The line of the last comment, unless an error has been reported since. */
  #last: number | undefined

  constructor(reading: Reading) {
    this.#reading = reading
    this.#typed = typedProse(reading)
  }

  node(node: RootContent): void {
    const typed = node.type === 'text' && this.#typed(node)
    if (typed) this.text(typed.text, typed.locate)
    else if (node.type === 'code' && node.position && !fenceMarker(node, this.#reading) && isLoneComment(node.value)) {
      const remedy = 'Indent it no further than the text around it. To show it as code, put it in a fence.'
      this.#refuse(node, 'This comment is indented so far that it would be published as code.', remedy)
    } else if ('alt' in node && node.alt?.includes('<!--'))
      this.#refuse(node, 'A comment in a picture’s text would be published.', 'Move it out of the brackets.')
  }

  text(text: string, locate: Locate): void {
    for (const { 1: opening, 2: closing, index } of text.matchAll(marks)) {
      const mark = opening ?? (this.#last ? closing : undefined)
      if (!mark) continue
      const position = locate(index, mark)
      // An arrow in a sentence does not end its line.
      if (!opening && lineOf(this.#reading, position.end.line).trimEnd().length >= position.end.column) continue
      const [message, remedy] = this.#explain(mark)
      this.#refuse({ position }, message, `${remedy} To show it as text, put it between backticks.`)
      this.#last = undefined
    }
  }

  comment(typed: string, locate: Locate): void {
    this.#last = typed.endsWith('-->') ? locate(0, '<!').start.line : undefined
    const inner = typed.indexOf('<!--', 4)
    if (inner < 0 || !this.#last) return
    const message = `This comment is inside the one on line ${this.#last}, and its \`-->\` would end both.`
    const remedy = 'Close the first one above this, or remove the marks of this one.'
    this.#refuse({ position: locate(inner, '<!--') }, message, remedy)
    this.#last = undefined
  }

  #refuse(node: Pick<Node, 'position'>, message: string, remedy: string): void {
    addError(this.#reading, 'comment', node, message, remedy)
  }

  #explain(mark: string): [message: string, remedy: string] {
    if (mark.endsWith('>')) {
      const message = `The comment on line ${this.#last} ends before this \`${mark}\`, so what is between would be published.`
      return [message, 'A comment ends at its first `-->`, so remove that one.']
    }
    if (!mark.startsWith('<!--'))
      return [`\`${mark}\` starts no comment, so this would be published.`, 'Write `<!--` and `-->`, with two hyphens.']
    const remedy = 'End it with `-->` before the next blank line, or start it on a line of its own.'
    return ['This comment does not end in its paragraph, so it would be published.', remedy]
  }
}
