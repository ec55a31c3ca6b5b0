import { UserError } from '../../shared/user-error.ts'

/** The part of svgo's syntax tree that a figure keeps. Plots and authors' SVG both take this form. */
export interface SvgElement {
  type: 'element'
  name: string
  attributes: Record<string, string>
  children: SvgNode[]
}

export type SvgNode = SvgElement | { type: 'text'; value: string }

const maxDepth = 200

export function checkDepth(depth: number): void {
  if (depth > maxDepth) {
    throw new UserError(
      `This figure's elements are nested more than ${maxDepth} deep.`,
      'Use fewer groups within groups.',
    )
  }
}

export function treeOf(element: Element, depth: number = 0): SvgElement {
  checkDepth(depth)
  const attributes: Record<string, string> = {}
  // linkedom lists the newest attribute first.
  for (const name of element.getAttributeNames().reverse()) {
    attributes[name] = `${element.getAttributeNode(name)?.value}`
  }
  const children: SvgNode[] = []
  for (let child = element.firstChild; child; child = child.nextSibling) {
    if (child.nodeType === child.ELEMENT_NODE) children.push(treeOf(child as Element, depth + 1))
    else if (child.nodeType !== child.COMMENT_NODE) children.push({ type: 'text', value: child.textContent ?? '' })
  }
  return { type: 'element', name: element.localName, attributes, children }
}

export function hasStyleSheet(node: SvgNode): boolean {
  return node.type === 'element' && (node.name === 'style' || node.children.some(hasStyleSheet))
}

export function textOf(node: SvgNode): string {
  return node.type === 'text' ? node.value : node.children.map(textOf).join('')
}
