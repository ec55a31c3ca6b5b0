import type { Html, Parent } from 'mdast'
import { error, warning } from '../diagnostic/diagnostic.ts'
import { type Misnesting, misnestedHtml } from './html-nesting.ts'
import { type Locate, locator, placeOf } from './places.ts'
import type { Reading } from './reading.ts'

/** Reports raw HTML that would take in the page, break out of it, or vanish from it. */
export function checkHtmlNesting(tree: Parent, reading: Reading): void {
  const locators = new Map<Html, Locate>()
  for (const found of misnestedHtml(tree).sort((a, b) => a.offset - b.offset)) {
    const { node, offset, kind } = found
    const locate = locators.get(node) ?? locator(reading, node.position?.start, node.value)
    locators.set(node, locate)
    const [firstLine = ''] = found.typed.split('\n', 1)
    const place = placeOf(reading, { position: locate(offset, firstLine) })
    const [message, otherwise] = explain(
      found,
      firstLine === found.typed && firstLine.length <= 40 ? firstLine : `<${found.name}>`,
    )
    const remedy = `To show it as text, put it between backticks. If it is meant as HTML, ${otherwise}.`
    reading.diagnostics.push((kind === 'careless' ? warning : error)(place, message, remedy))
  }
}

function explain({ kind, name, typed }: Misnesting, shown: string): [message: string, otherwise: string] {
  const tag = `\`${name ? shown : typed.slice(0, 40).split('\n', 1)}\``
  const close = `close it with \`</${name}>\` in the same list item, quote, block, heading or table cell`
  const lost = `${tag} is read as HTML, so readers would not see it.`
  if (kind === 'unfinished')
    return [`${tag} starts a tag that never ends.`, 'close its quotes and end it with `>`, with no blank line inside']
  if (kind === 'unclosed') return [`${tag} is read as HTML and is not closed, so it would take in what follows.`, close]
  if (kind === 'swallowing') {
    const remedy = `close it with \`</${name}>\` before the next blank line`
    return [`${tag} is read as HTML, and would swallow the text after it.`, remedy]
  }
  if (typed.startsWith('</')) {
    const remedy = 'remove it, or move it to the list item, quote or block in which its element opens'
    return [kind === 'stray' ? `${tag} closes nothing here, so it could break the page around it.` : lost, remedy]
  }
  if (kind === 'careless')
    return [`${tag} is read as HTML, and nothing closes it.`, 'add its end tag or its attributes']
  return [lost, 'add its end tag, or remove it if it has no place inside an article']
}
