// A cell inside an unclosed fence, a formula or an HTML block is published as typed, with all that it was meant to hide.
// The parser has taken its lines for text and made no nodes of them, so here they are found by a regex.
import type { Code, Html } from 'mdast'
import { fenceInfo, fenceMarker } from '../fence-info.ts'
import { asksToHideCode } from '../hiding/comments.ts'
import type { Formula, Position } from '../nodes.ts'
import { locator, sourceOf } from '../places.ts'
import { addError, type Reporter } from '../reporter.ts'

const cellOpening = /^[ \t>]*(`{3,}|~{3,})([^`\n]+)$/gm
/** An HTML block also swallows the list items and `:::` blocks after it. */
const openingInHtml = /^[ \t>]*(?:(?:[-*+]|\d+[.)])[ \t]+)?(?:(?:`{3,}|~{3,})(.*)|::+[a-z].*)/gim
/** CSS such as `::selection {`. */
const pseudoElement = /^\s*::[\w-]+(?![\w[-])/

const opensCell = (info: string): boolean => fenceInfo({ lang: info.trim() }).isCell

/** A line that would open a cell, and the code `below` it. */
type CellOpening = { marker: string; position: Position; below: string }

/** `text` starts on `line`. */
function* cellOpenings(text: string, line: number, reporter: Reporter): Generator<CellOpening> {
  const locate = locator(reporter, { line, column: 1 }, text)
  for (const { 0: typed, 1: marker = '', 2: info = '', index } of text.matchAll(cellOpening)) {
    if (opensCell(info))
      yield { marker, position: locate(index, marker + info), below: text.slice(index + typed.length + 1) }
  }
}

export function refuseSwallowedByCode(node: Code, reporter: Reporter): void {
  if (!node.position || !/```|~~~/.test(node.value)) return
  const { line } = node.position.start
  const outer = fenceMarker(node, reporter)
  for (const found of cellOpenings(node.value, outer ? line + 1 : line, reporter)) {
    if (outer && found.marker.startsWith(outer)) {
      const remedy = `Close that fence with a line of ${outer} above this one. To show a fence inside another, make the outer one longer.`
      addError(reporter, 'swallowed-cell', found, `This cell is inside the fence that opens on line ${line}.`, remedy)
    } else if (!outer && asksToHideCode(found.below, true)) {
      const message = 'This cell is indented so far that it would be published as plain text.'
      addError(reporter, 'swallowed-cell', found, message, 'Indent it no further than the text around it.')
    }
  }
}

export function refuseSwallowedByFormula(node: Formula, reporter: Reporter): void {
  if (!node.position || !/```|~~~/.test(node.value)) return
  const { line } = node.position.start
  const message = `This cell is inside the formula that opens on line ${line}.`
  for (const found of cellOpenings(sourceOf(reporter, node), line, reporter))
    addError(reporter, 'swallowed-cell', found, message, 'End the formula with `$$` above this line.')
}

/** An HTML block goes on to the next blank line. `masked` is its text without closed comments and scripts. */
export function refuseSwallowedByHtml({ value, position }: Html, masked: string, reporter: Reporter): void {
  const locate = locator(reporter, position?.start, value)
  const unclosed = masked.indexOf('<!--', value.lastIndexOf('-->'))
  const hasStyle = /<style\b/i.test(masked)
  const outsideComments = unclosed < 0 ? masked : masked.slice(0, unclosed)
  for (const { 0: line, 1: info, index } of outsideComments.matchAll(openingInHtml)) {
    if (info === undefined ? hasStyle && pseudoElement.test(line) : !opensCell(info)) continue
    const at = { position: locate(index, value.slice(index, index + line.length).trim()) }
    const message = `This ${info === undefined ? 'block' : 'cell'} is part of the HTML above it, so it would be published as plain text.`
    addError(reporter, 'swallowed-by-html', at, message, 'Leave a blank line between the HTML and this line.')
  }
  if (unclosed < 0) return
  const remedy = unclosed === 0 ? 'End it with `-->`.' : 'End it with `-->` before the next blank line.'
  addError(
    reporter,
    'unclosed-comment',
    { position: locate(unclosed, '<!--') },
    'This comment is never closed.',
    remedy,
  )
}
