// The HTML that a browser would be given, with the author's as typed and dummy elements for everything else.
import type { Html, Parent, RootContent } from 'mdast'
import { isChoices } from '../blocks.ts'

export interface Piece {
  html: string
  /** Set for the author's HTML. */
  node?: Html
  /** The paragraph, heading or table cell that it stands in. */
  phrase?: Parent
}

/** The content of one list item, quote, block, heading or table cell, or of the lesson itself. */
export interface Outline {
  container: Parent
  pieces: Piece[]
}

const phrases = ['paragraph', 'heading', 'tableCell', 'defListTerm', 'version']
const marks = ['emphasis', 'strong', 'delete', 'link', 'linkReference']
const frames: Record<string, [open: string[], close: string[]]> = {
  heading: [['<h2>'], ['</h2>']],
  tableCell: [['<table>', '<td>'], ['</td>']],
}

/** An outline for each container that has raw HTML of its own. */
export function* htmlOutlines(container: Parent): Generator<Outline> {
  const [open = [], close = []] = frames[container.type] ?? []
  for (const part of partsOf(container)) {
    const pieces: Piece[] = open.map((html) => ({ html }))
    const inner: Parent[] = []
    const add = (node: RootContent, phrase: Parent | undefined): void => {
      if (node.type === 'html') pieces.push({ html: node.value, node, phrase })
      else if (marks.includes(node.type)) for (const child of (node as Parent).children) add(child, phrase)
      else if (node.type === 'paragraph' && !node.data?.directiveLabel) {
        pieces.push({ html: '<p>' })
        for (const child of node.children) add(child, node)
        pieces.push({ html: '</p>' })
      } else {
        if ('children' in node) inner.push(node)
        // Of all that a block may hold, a table does the most to the HTML around it.
        if (node.type !== 'definition')
          pieces.push({ html: phrase ? 'x' : 'children' in node ? '<table></table>' : '<hr>' })
      }
      if (!phrase) pieces.push({ html: '\n' })
    }
    for (const node of part) add(node, phrases.includes(container.type) ? container : undefined)
    // Text makes the parser reopen an unclosed `<b>` or `<a>` (an active formatting element).
    pieces.push(...[...close, 'x', '<hr>'].map((html) => ({ html })))
    // What a plugin made has no position, and is not checked.
    const own = pieces.flatMap(({ node }) => node ?? [])
    if (own.length > 0 && own.every(({ position }) => position)) yield { container, pieces }
    for (const each of inner) yield* htmlOutlines(each)
  }
}

/** A quiz's question and its answer go into different elements. */
function partsOf(container: Parent): RootContent[][] {
  const { children } = container
  const at = 'name' in container && container.name === 'quiz' ? children.findIndex(isChoices) : -1
  return at < 0 ? [children] : [children.slice(0, at), children.slice(at)]
}
