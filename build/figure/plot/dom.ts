import { DOMParser } from 'linkedom/worker'

type Attributes = Record<string, string | number | undefined>

/** A document of its own for each plot, so that plots share no DOM state. */
export function createDocument(): Document {
  const document = new DOMParser().parseFromString('', 'text/html') as unknown as Document
  document.appendChild(document.createElement('html'))
  return document
}

export function createSvg(): SVGSVGElement {
  return createDocument().createElementNS('http://www.w3.org/2000/svg', 'svg')
}

export function setAttributes(element: Element, attributes: Attributes): void {
  for (const [name, value] of Object.entries(attributes))
    if (value !== undefined) element.setAttribute(name, `${value}`)
}

export function append(parent: Element, name: string, attributes: Attributes, text?: string): Element {
  const element = parent.ownerDocument.createElementNS('http://www.w3.org/2000/svg', name)
  setAttributes(element, attributes)
  if (text !== undefined) element.textContent = text
  return parent.appendChild(element)
}

/** linkedom's `children` is a subclass of Array, which V8 fills and iterates slowly. */
export function childrenOf(parent: Element): Element[] {
  const children: Element[] = []
  for (let child = parent.firstElementChild; child; child = child.nextElementSibling) children.push(child)
  return children
}
