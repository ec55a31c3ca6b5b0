// svgo's work: reading an author's SVG, and moving its style sheets onto its elements. Plots need neither.
import type { PluginConfig, XastChild, XastElement, XastRoot } from 'svgo/browser'
import { UserError } from '../../shared/user-error.ts'
import { checkSize } from '../limit.ts'
import { checkDepth, type SvgElement, type SvgNode } from './tree.ts'

export function parseSvg(text: string): SvgElement {
  checkSize(text)
  if (/<!ENTITY/i.test(text)) {
    throw new UserError('This figure declares an XML entity.', 'Remove the DOCTYPE, and write out what it defines.')
  }
  if (!text.includes('<')) {
    throw new UserError(
      'The source of this figure is a string, but not SVG.',
      "Pass the markup itself. For a file, write `await readText('drawing.svg')`.",
    )
  }
  const nodes = parseXml(text.trim())
  if (nodes.some((node) => node.type === 'instruction' && node.name.toLowerCase() === 'xml-stylesheet')) {
    throw new UserError(
      'This figure links to a style sheet with xml-stylesheet.',
      'Put the rules in a <style> element.',
    )
  }
  const [root, ...others] = nodes.filter((node) => node.type === 'element')
  if (!root || others.length > 0) {
    throw new UserError('A figure must be one <svg> element.', 'Put everything inside `<svg viewBox="…">…</svg>`.')
  }
  return simplified(root, 0)
}

/** Moves the rules of `css` onto the elements of `tree`. The time taken is their number times that of the elements. */
export function inlineCss(tree: SvgElement, css: string): void {
  const sheet: SvgElement = { type: 'element', name: 'style', attributes: {}, children: [{ type: 'text', value: css }] }
  runSvgo('<svg/>', [
    step((root) => root.children.splice(0, 1, tree, sheet)),
    { name: 'inlineStyles', params: { onlyMatchedOnce: false } },
    step((root) => root.children.splice(0)),
  ])
}

function parseXml(text: string): XastChild[] {
  // Authors leave out `xmlns:xlink`, as HTML lets them.
  const xlink = text.includes('xmlns:xlink') ? '' : ' xmlns:xlink="http://www.w3.org/1999/xlink"'
  let nodes: XastChild[] = []
  try {
    // With the nodes taken out, svgo has nothing to print.
    runSvgo(withAmpersandsEscaped(text.replace(/<svg\b/, `<svg${xlink}`)), [
      step((root) => (nodes = root.children.splice(0))),
    ])
  } catch (error) {
    const { name, reason, line } = error as { name: string; reason: string; line: number }
    if (name !== 'SvgoParserError') throw error
    throw new UserError(
      `This figure is not well-formed SVG, at its line ${line}: ${reason.replace(/\.?$/, '.')}`,
      'Close every tag, quote every attribute, and write `&amp;` for & and `&lt;` for <.',
    )
  }
  return nodes
}

/** HTML lets an `&` stand for itself, as in "R&D", and so does an element's `outerHTML` here. */
function withAmpersandsEscaped(text: string): string {
  return text.replace(/<!\[CDATA\[[\s\S]*?(?:\]\]>|$)|&(?!#?\w+;)/g, (found) => (found === '&' ? '&amp;' : found))
}

function runSvgo(text: string, plugins: PluginConfig[]): void {
  const { optimize }: typeof import('svgo/browser') = require('./svgo.mjs')
  optimize(text, { plugins })
}

function step(run: (root: XastRoot) => unknown): PluginConfig {
  return { name: 'step', fn: (root) => void run(root) }
}

function simplified({ name, attributes, children }: XastElement, depth: number): SvgElement {
  checkDepth(depth)
  const kept = children.flatMap((child): SvgNode[] => {
    if (child.type === 'element') return [simplified(child, depth + 1)]
    return child.type === 'text' || child.type === 'cdata' ? [{ type: 'text', value: child.value }] : []
  })
  return { type: 'element', name: name.replace(/^svg:/, ''), attributes, children: kept }
}
