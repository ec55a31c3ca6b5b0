import { pairUp } from '../pair-up.ts'

/** These hold nothing of the reader's, and may have thousands of parts. */
const replacedWhole = 'svg, math, script, template'

const kind = (element: Element): string => `${element.tagName}.${element.getAttribute('class')}`
const likenesses = [
  (element: Element): string => `${kind(element)} ${element.textContent}`,
  (element: Element): string => `${kind(element)} ${element.textContent.slice(0, 24)}`,
  kind,
  (element: Element): string => element.tagName,
]

/**
 * A copy of the page as it was served, beside the live one. An update changes in the live page only what differs between
 * the two served versions, so all that the reader or a script has done to the rest stays. A morphing library compares with
 * the live page instead, and would undo that.
 */
export class ServedPage {
  readonly document = document.cloneNode(true) as Document
  readonly #live = new WeakMap<Node, Node>()
  readonly #served = new WeakMap<Node, Node>()

  /** To be made when the page has been parsed, and before its scripts add to its body. */
  constructor() {
    this.#link(this.document.documentElement, document.documentElement)
    // The theme's script has added it already.
    this.document.head.querySelector('style:empty')?.remove()
  }

  liveOf<Kind extends Node>(served: Kind): Kind {
    return this.#live.get(served) as Kind
  }

  /** Nothing, for what a script has added. */
  servedOf<Kind extends Node>(live: Kind): Kind | undefined {
    return this.#served.get(live) as Kind | undefined
  }

  /** It takes nodes out of `next`. */
  update(next: Document): void {
    for (const name of ['lang', 'dir']) this.#copyAttribute(name, this.document.documentElement, next.documentElement)
    this.#patch(this.document.head, next.head)
    this.#patch(this.document.body, next.body)
  }

  updatePart(next: Document, id: string): void {
    this.#patch(this.document.getElementById(id) as Element, next.getElementById(id) as Element)
  }

  /** Puts a new copy, to which no script is bound, in an element's place. */
  restore<Kind extends Element>(served: Kind): Kind {
    this.liveOf(served).replaceWith(this.#copy(served))
    return this.liveOf(served)
  }

  /** Puts a new copy in the place of each child that is no longer as it was served, and removes the added ones. */
  restoreChildren(served: Element): void {
    const parent = this.liveOf(served)
    const isIntact = (child: Node): boolean =>
      this.liveOf(child).parentNode === parent && this.liveOf(child).isEqualNode(child)
    const children = [...served.childNodes].map((child) => (isIntact(child) ? this.liveOf(child) : this.#copy(child)))
    const kept = new Set(children)
    for (const child of [...parent.childNodes]) if (!kept.has(child)) child.remove()
    let next = parent.firstChild
    for (const child of children) {
      if (child === next) next = next.nextSibling
      else parent.insertBefore(child, next)
    }
  }

  #link(served: Node, live: Node): void {
    this.#live.set(served, live)
    this.#served.set(live, served)
    for (let [from, to] = [served.firstChild, live.firstChild]; from && to; from = from.nextSibling) {
      this.#link(from, to)
      to = to.nextSibling
    }
  }

  #copy<Kind extends Node>(served: Kind): Kind {
    const live = document.importNode(served, true)
    this.#link(served, live)
    return live
  }

  #copyAttribute(name: string, served: Element, next: Element): void {
    const attribute = next.getAttributeNode(name)
    if (served.getAttribute(name) === next.getAttribute(name)) return
    for (const element of [served, this.liveOf(served)]) {
      if (attribute) element.setAttributeNode(attribute.cloneNode() as Attr)
      else element.removeAttribute(name)
    }
  }

  #patch(served: Element, next: Element): void {
    if (served.isEqualNode(next)) return
    for (const name of [...served.getAttributeNames(), ...next.getAttributeNames()])
      this.#copyAttribute(name, served, next)
    const pairs: Map<Node, Element> = pairUp([...served.children], [...next.children], likenesses)
    const parent = this.liveOf(served)
    let previous: ChildNode | undefined
    let cursor = served.firstChild
    const removeUpTo = (end: ChildNode | null): void => {
      while (cursor && cursor !== end) {
        const removed = cursor
        cursor = cursor.nextSibling
        childHolding(parent, this.liveOf(removed))?.remove()
        removed.remove()
      }
    }
    for (const child of [...next.childNodes]) {
      const kept = child instanceof Element ? keptFor(child, pairs.get(child)) : child.isEqualNode(cursor) && cursor
      if (kept) {
        removeUpTo(kept)
        cursor = kept.nextSibling
        if (kept instanceof Element) this.#patch(kept, child as Element)
      } else {
        const copy = this.#copy(served.insertBefore(child, cursor))
        parent.insertBefore(copy, previous ? previous.nextSibling : parent.firstChild)
      }
      previous = childHolding(parent, this.liveOf(kept || child)) ?? previous
    }
    removeUpTo(null)
  }
}

function keptFor(next: Element, earlier: Element | undefined): Element | undefined {
  if (!next.matches(replacedWhole)) return earlier
  // Templates are equal whatever their content.
  return !next.matches('template') && next.isEqualNode(earlier ?? null) ? earlier : undefined
}

/** The node itself, or the wrapper that a script has put around it. */
function childHolding(parent: Node, node: Node | null): ChildNode | undefined {
  return !node || node.parentNode === parent
    ? ((node as ChildNode) ?? undefined)
    : childHolding(parent, node.parentNode)
}
