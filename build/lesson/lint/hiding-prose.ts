// Attempts to hide that stand in the prose, where they are only text.
import type { Heading, Html, Paragraph, RootContent } from 'mdast'
import { locator } from '../places.ts'
import { addError, type Reading } from '../reading.ts'
import { isLoneComment } from './comments.ts'
import { hiddenBy, hidingComments } from './hiding-comments.ts'

/**
 * A line that starts as a cell's comment, or as one of MDX, Hugo, Liquid, Handlebars, Jinja or Obsidian. `[//]: # (…)`
 * hides its text only where it is read as a link's definition, and so not in a paragraph.
 */
const commentLine =
  /^(?:[^\S\n]|>)*(?:((?:\/\/|#\|).*)|(\{\{?\/\*|\{%-? *comment\b|\{\{!|\{#(?=\s)|%%(?=$|.*%%$)|\[(?:\/\/|comment)\]:))/gm
/** Pandoc's and Quarto's classes, and MDX's comment. */
const markInText = /\{[^{}]{0,100}\.(?:content-)?hidden(?: [^{}]{0,100})?\}|\{\/\*/

export function refuseHidingInProse(node: Paragraph | Heading, reading: Reading): void {
  const { position } = node
  if (position?.start.offset === undefined) return
  const typed = reading.source.slice(position.start.offset, position.end.offset)
  const locate = locator(reading, position.start, typed)
  const refuseMark = (mark: string, offset: number): void => {
    const remedy = 'Put what is to be hidden between `<!--` and `-->`. To show this as text, put it between backticks.'
    addError(
      reading,
      'not-hidden',
      { position: locate(offset, mark) },
      `\`${mark}\` hides nothing here, so the text would be published.`,
      remedy,
    )
  }
  for (const { 1: inCell, 2: foreign, index } of typed.matchAll(commentLine)) {
    if (foreign) {
      refuseMark(foreign, index)
      return
    }
    // A fence that is slightly off, as with a no-break space before it, leaves its cell in a paragraph.
    if (inCell && hiddenBy(inCell, true)) {
      const message = 'This asks to hide a cell, but it is in no fence, so it would be published as text.'
      const remedy =
        'Put it below a line that starts with three backticks, and nothing before them: not even a no-break space.'
      addError(reading, 'not-hidden', { position: locate(index, inCell) }, message, remedy)
    }
  }
  const [mark] = node.children.flatMap((child) => (child.type === 'text' && markInText.exec(child.value)) || [])
  if (mark) refuseMark(mark, Math.max(0, typed.indexOf(mark)))
}

/** `<!-- hide -->` above a fence hides only itself. */
export function refuseHidingAbove(html: Html, next: RootContent | undefined, reading: Reading): void {
  const offset = next?.position?.start.offset
  if (offset === undefined || (next?.type !== 'cell' && next?.type !== 'code') || !isLoneComment(html.value)) return
  const option = hiddenBy(html.value, true)
  const code = reading.source.slice(reading.source.indexOf('\n', offset) + 1, next.position?.end.offset)
  if (!option || !hidingComments(code, true).next().done) return
  const remedy = `Make the cell's first line \`//| ${option}: false\`, or move the \`-->\` below the fence.`
  addError(
    reading,
    'not-hidden',
    html,
    'This comment has no effect on the fence below it, which would be published.',
    remedy,
  )
}
