import type { Parent } from 'mdast'
import { error, warning } from '../../shared/diagnostic.ts'
import { placeOf } from '../places.ts'
import type { Reading } from '../reading.ts'
import { type Misnesting, misnestedHtml } from './html-nesting.ts'

/** Reports raw HTML that would take in the page, break out of it, or vanish from it. */
export function checkHtmlNesting(tree: Parent, reading: Reading): void {
  for (const found of misnestedHtml(tree, reading)) {
    const [cause, otherwise] = explain(found)
    const [start = ''] = found.typed.slice(0, 50).split('\n', 1)
    const message = `\`${start === found.typed ? start : `${start}…`}\` ${cause}.`
    const remedy = `To show it as text, put it between backticks. If it is meant as HTML, ${otherwise}.`
    reading.diagnostics.push(
      (found.kind === 'careless' ? warning : error)('html', placeOf(reading, found), message, remedy),
    )
  }
}

function explain({ kind, name, typed }: Misnesting): [cause: string, otherwise: string] {
  const lost = 'is read as HTML, so readers would not see it'
  if (kind === 'unfinished')
    return ['starts a tag that never ends', 'close its quotes and end it with `>`, with no blank line inside']
  if (kind === 'swallowing')
    return [
      'is read as HTML, and would swallow the text after it',
      `close it with \`</${name}>\` before the next blank line`,
    ]
  if (kind === 'unclosed') {
    const close = `close it with \`</${name}>\` in the same list item, quote, block, heading or table cell`
    return ['is read as HTML and is not closed, so it would take in what follows', close]
  }
  if (typed.startsWith('</')) {
    const move = 'remove it, or move it to the list item, quote or block in which its element opens'
    return [kind === 'stray' ? 'closes nothing here, so it could break the page around it' : lost, move]
  }
  if (kind === 'stray')
    return [
      'is read as HTML, and could end the item, cell or heading around it',
      'give it a list, table or paragraph of its own',
    ]
  if (kind === 'careless') return ['is read as HTML, and nothing closes it', 'add its end tag or its attributes']
  return [lost, 'add its end tag, or remove it if it has no place inside an article']
}
