// Shared with the editor in the browser, so that both colour code alike.
import type { Parser } from '@lezer/common'
import { type Highlighter, highlightTree, tagHighlighter, tags } from '@lezer/highlight'
import { escapeHtml } from '../html.ts'

/** Names, operators and punctuation keep the colour of the text, and so cost no markup. */
export const highlighter: Highlighter = tagHighlighter([
  { tag: [tags.keyword, tags.meta, tags.heading], class: 'kw' },
  { tag: [tags.string, tags.regexp, tags.attributeValue, tags.link], class: 'str' },
  { tag: [tags.number, tags.bool, tags.null, tags.atom, tags.escape], class: 'num' },
  { tag: tags.comment, class: 'com' },
  {
    tag: [
      tags.function(tags.variableName),
      tags.function(tags.propertyName),
      tags.standard(tags.variableName),
      tags.attributeName,
    ],
    class: 'fn',
  },
  { tag: [tags.typeName, tags.className, tags.namespace], class: 'typ' },
  { tag: tags.inserted, class: 'ins' },
  { tag: tags.deleted, class: 'del' },
])

/** HTML with the same lines as `code`: no span crosses a line break. */
export function highlight(code: string, parser: Parser | undefined): string {
  let html = ''
  let written = 0
  if (parser) {
    highlightTree(parser.parse(code), highlighter, (from, to, classes) => {
      const open = `<span class="${classes}">`
      html += `${escapeHtml(code.slice(written, from))}${open}${escapeHtml(code.slice(from, to)).replaceAll('\n', `</span>\n${open}`)}</span>`
      written = to
    })
  }
  return html + escapeHtml(code.slice(written))
}
