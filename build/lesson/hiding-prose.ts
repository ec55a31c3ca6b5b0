// Attempts to hide that stand in the prose, where they are only text.
import type { Heading, Html, Paragraph, RootContent } from 'mdast'
import { isLoneComment } from './comments.ts'
import { hiddenBy, hidingComments } from './hiding-comments.ts'
import { locator } from './places.ts'
import { fault, type Reading } from './reading.ts'

const cellComment = String.raw`(?:\/\/|#\|).{0,300}`
/** Those of MDX, Hugo, Liquid, Handlebars, Jinja and Obsidian. Inside a sentence they may be its subject. */
const foreignComment = String.raw`\{\{?\/\*|\{%-? *comment\b|\{\{!|\{#(?=\s)|%%(?=$|.*%%$)`
const hiddenClass = String.raw`\{[^{}\n]{0,100}\.(?:content-)?hidden(?: [^{}\n]{0,100})?\}(?!\x60)`
const attempts = new RegExp(String.raw`^(?:[^\S\n]|>)*(?:(${cellComment})|(${foreignComment}))|(?<![\x60\\])(${hiddenClass})`, 'gm')

/** A fence that is slightly off, as with a no-break space before it, leaves its cell in a paragraph. */
export function refuseHidingInProse({ position }: Paragraph | Heading, reading: Reading): void {
  if (position?.start.offset === undefined) return
  const typed = reading.source.slice(position.start.offset, position.end.offset)
  for (const { 0: match, 1: inCell, 2: comment, 3: attribute, index } of typed.matchAll(attempts)) {
    if (inCell && !hiddenBy(inCell, true)) continue
    const mark = inCell ?? comment ?? attribute ?? ''
    const at = { position: locator(reading, position.start, typed)(index + match.length - mark.length, mark) }
    if (inCell) {
      const remedy =
        'Put it below a line that starts with three backticks, and nothing before them: not even a no-break space.'
      fault(reading, at, 'This asks to hide a cell, but it is in no fence, so it would be published as text.', remedy)
    } else {
      const remedy = 'Put what is to be hidden between `<!--` and `-->`. To show this as text, put it between backticks.'
      fault(reading, at, `\`${mark}\` hides nothing here, so the text would be published.`, remedy)
    }
    return
  }
}

/** `<!-- hide -->` above a fence hides only itself. */
export function refuseHidingAbove(html: Html, next: RootContent | undefined, reading: Reading): void {
  const offset = next?.position?.start.offset
  if (offset === undefined || (next?.type !== 'cell' && next?.type !== 'code') || !isLoneComment(html.value)) return
  const option = hiddenBy(html.value, true)
  const code = reading.source.slice(reading.source.indexOf('\n', offset) + 1, next.position?.end.offset)
  if (!option || !hidingComments(code, true).next().done) return
  const remedy = `Make the cell's first line \`//| ${option}: false\`, or move the \`-->\` below the fence.`
  fault(reading, html, 'This comment has no effect on the fence below it, which would be published.', remedy)
}
