// An HTML comment that does not end where its author thinks publishes what it was meant to hide.
import type { RootContent } from 'mdast'
import { fenceMarker } from '../fence-info.ts'
import { type Locate, lineOf } from '../places.ts'
import { addError, type Reporter } from '../reporter.ts'
import { textSource } from '../text-source.ts'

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
export function commentCheck(reporter: Reporter) {
  const sourceOfText = textSource(reporter)
  /** The line of the last comment, unless an error has been reported since. */
  let last: number | undefined

  function node(node: RootContent): void {
    const typed = node.type === 'text' && sourceOfText(node)
    if (typed) text(typed.text, typed.locate)
    else if (node.type === 'code' && node.position && !fenceMarker(node, reporter) && isLoneComment(node.value)) {
      const remedy = 'Indent it no further than the text around it. To show it as code, put it in a fence.'
      addError(reporter, 'comment', node, 'This comment is indented so far that it would be published as code.', remedy)
    } else if ('alt' in node && node.alt?.includes('<!--')) {
      const message = 'A comment in a picture’s text would be published.'
      addError(reporter, 'comment', node, message, 'Move it out of the brackets.')
    }
  }

  function text(typed: string, locate: Locate): void {
    for (const { 1: opening, 2: closing, index } of typed.matchAll(marks)) {
      const mark = opening ?? (last ? closing : undefined)
      if (!mark) continue
      const position = locate(index, mark)
      // An arrow in a sentence does not end its line.
      if (!opening && lineOf(reporter, position.end.line).trimEnd().length >= position.end.column) continue
      const [message, remedy] = explain(mark, last)
      addError(reporter, 'comment', { position }, message, `${remedy} To show it as text, put it between backticks.`)
      last = undefined
    }
  }

  function comment(typed: string, locate: Locate): void {
    last = typed.endsWith('-->') ? locate(0, '<!').start.line : undefined
    const inner = typed.indexOf('<!--', 4)
    if (inner < 0 || !last) return
    const message = `This comment is inside the one on line ${last}, and its \`-->\` would end both.`
    const remedy = 'Close the first one above this, or remove the marks of this one.'
    addError(reporter, 'comment', { position: locate(inner, '<!--') }, message, remedy)
    last = undefined
  }

  return { node, text, comment }
}

function explain(mark: string, last: number | undefined): [message: string, remedy: string] {
  if (mark.endsWith('>')) {
    const message = `The comment on line ${last} ends before this \`${mark}\`, so what is between would be published.`
    return [message, 'A comment ends at its first `-->`, so remove that one.']
  }
  if (!mark.startsWith('<!--'))
    return [`\`${mark}\` starts no comment, so this would be published.`, 'Write `<!--` and `-->`, with two hyphens.']
  const remedy = 'End it with `-->` before the next blank line, or start it on a line of its own.'
  return ['This comment does not end in its paragraph, so it would be published.', remedy]
}
