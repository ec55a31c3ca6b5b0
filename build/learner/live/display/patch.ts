// Changes that leave alone what is already right, so that focus, selection and scroll positions survive.

export function setText(node: Node, text: string): void {
  if (node.textContent === text) return
  const only = node.childNodes.length === 1 && node.firstChild instanceof Text ? node.firstChild : node
  only.textContent = text
}

/** Without a value, it takes the attribute off. */
export function setAttribute(element: Element, name: string, value: string | null | undefined): void {
  if (!value) element.removeAttribute(name)
  else if (element.getAttribute(name) !== value) element.setAttribute(name, value)
}

export function setClass(element: Element, name: string, isSet: boolean): void {
  if (element.classList.contains(name) === isSet) return
  element.classList.toggle(name, isSet)
  if (element.classList.length === 0) element.removeAttribute('class')
}

/** `replaceChildren`, but those that stay are not taken out. */
export function setChildren(parent: Element, wanted: (Node | false | null | undefined)[]): void {
  const children = new Set(wanted.filter((node) => !!node))
  for (const child of [...parent.childNodes]) if (!children.has(child)) child.remove()
  let next = parent.firstChild
  for (const child of children) {
    if (child === next) next = next.nextSibling
    else parent.insertBefore(child, next)
  }
}

/** Gives `element` the children of `model`, keeping each of its own that is alike. */
export function copyChildren(element: Element, model: Element, areAlike = areEqual): void {
  model.normalize()
  const own = [...element.childNodes]
  const children = [...model.childNodes].map((child) => {
    const at = own.findIndex((each) => areAlike(each, child))
    return at < 0 ? child : own.splice(0, at + 1).at(-1)
  })
  setChildren(element, children)
}

const areEqual = (one: Node, other: Node): boolean => one.isEqualNode(other)

/** As the published page has a text, once its HTML is parsed. */
export const asParsed = (text: string): string => String(text).replace(/\r\n?/g, '\n').replaceAll('\0', '')
