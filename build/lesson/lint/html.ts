// The checks that need raw HTML's tokens. They load htmlparser2, which a lesson without HTML does not need.
import type { Html, Parent } from 'mdast'
import { HtmlScanner, type HtmlToken, maskHtml } from '../html/scanner.ts'
import { firstPlaceholder } from '../placeholders.ts'
import { type Locate, locator } from '../places.ts'
import { addError, type Reporter } from '../reporter.ts'
import { commentCheck } from './comments.ts'
import { refuseHidingAbove } from './not-hidden.ts'
import { refuseSwallowedByHtml } from './swallowed.ts'

const withoutText = new Set(['svg', 'input', 'img', 'iframe', 'audio', 'video'])

export function lintHtml(tree: Parent, reporter: Reporter): void {
  const scanner = new HtmlScanner()
  const comments = commentCheck(reporter)
  // A script or a style sheet may show a hidden element. Without one, its text serves nobody, yet it is published.
  const mayReveal = /<(?:script|style)\b|\son[a-z]+=/i.test(reporter.source)

  function visit({ children }: Parent): void {
    for (const [index, node] of children.entries()) {
      if (node.type === 'html') {
        refuseHidingAbove(node, children[index + 1], reporter)
        lintTokens(node)
        refuseSwallowedByHtml(node, maskHtml(node.value, ['script']), reporter)
      } else if (scanner.scope !== 'code') comments.node(node)
      if ('children' in node) visit(node)
    }
  }

  /** HTML that a plugin made has no position, and may hide what it likes. */
  function lintTokens({ value, position }: Html): void {
    const locateInNode = locator(reporter, position?.start, value)
    scanner.scan(value, (token) => {
      const { type, start, typed } = token
      const locate: Locate = (offset, text) => locateInNode(start + offset, text)
      if (position && hidesText(token) && !mayReveal && !scanner.open.has('svg')) {
        const message = `\`${typed}\` would leave this element's text in the page's source and in search.`
        const remedy =
          'Put it between `<!--` and `-->` to leave it out, or in a `:::details` block for readers to open.'
        addError(reporter, 'not-hidden', { position: locate(0, typed) }, message, remedy)
      }
      if (type === 'attribute') refusePlaceholder(typed, locate, reporter)
      else if (position && type === 'comment') comments.comment(typed, locate)
      else if (position && scanner.scope !== 'code' && scanner.scope !== 'text') comments.text(typed, locate)
    })
  }

  visit(tree)
}

function hidesText(token: HtmlToken): boolean {
  if (token.type !== 'attribute' || withoutText.has(token.tag)) return false
  const { tag, name, value } = token
  // Bootstrap's and Quarto's classes, and the speaker's notes of reveal.js.
  if (name === 'class')
    return /(?:^| )(?:(?:content-)?hidden|d-none)(?: |$)/.test(value) || `${tag}.${value}` === 'aside.notes'
  return name === 'hidden' ? value !== 'until-found' : name === 'style' && /\bdisplay\s*:\s*none/i.test(value)
}

function refusePlaceholder(attribute: string, locate: Locate, reporter: Reporter): void {
  const found = firstPlaceholder(attribute, locate)
  if (!found) return
  const remedy = 'Show the value in the text instead, or write `&#123;{` to keep the braces.'
  addError(reporter, 'placeholder-in-attribute', found, `\`${found.value}\` cannot stand in an HTML attribute.`, remedy)
}
