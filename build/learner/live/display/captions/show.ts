// Changes captions and labels in place. `data-typed` has the Markdown that an element shows.
import { make } from '../../../../theme/client/dom.ts'
import { inputOf } from '../../../inputs/handles.ts'
import { copyChildren, setAttribute } from '../patch.ts'
import { type CaptionMaker, numberIn } from './maker.ts'

/** For this long, in milliseconds, a caption keeps its last text while the parser loads. */
const patience = 500

let maker: CaptionMaker
let refresh: (change: () => void) => void
/** The text that each element is waiting for. */
const awaited = new WeakMap<Element, string>()

/** `around` is given each change that comes after a run's other results, and brings its values up to date. */
export function useCaptions(given: CaptionMaker, around: typeof refresh): void {
  maker = given
  refresh = around
  addEventListener('sw:label', ({ target }) => {
    const row = target as HTMLElement
    const { key, control } = inputOf(row)
    const name = row.querySelector('bdi') as HTMLElement
    if (control.label === undefined) setContent(name, [new Text(key)])
    else if (showCaption(name, control.label)) queueMicrotask(() => refresh(() => {}))
  })
}

/** Returns whether it has changed the element already. If that happens later, `onLate` is called. */
export function showCaption(element: HTMLElement, given: string, onLate?: () => void): boolean {
  const typed = String(given)
  if (awaited.get(element) === typed) return false
  awaited.delete(element)
  if (element.dataset.typed === typed) return false
  const content = maker.atOnce(typed)
  if (content) {
    setContent(element, content, typed)
    return true
  }
  function show(nodes: Node[], isFinal: boolean): void {
    if (awaited.get(element) !== typed) return
    refresh(() => setContent(element, nodes, isFinal ? typed : undefined))
    if (!isFinal) awaited.set(element, typed)
    onLate?.()
  }
  awaited.set(element, typed)
  const showAsTyped = (): void => show(maker.asTyped(typed), false)
  const slow = setTimeout(showAsTyped, patience)
  maker
    .parsed(typed)
    .then((nodes) => show(nodes, true), showAsTyped)
    .finally(() => {
      clearTimeout(slow)
      if (awaited.get(element) === typed) awaited.delete(element)
    })
  return false
}

/** A number that opens the element stays. */
export function setContent(element: HTMLElement, content: Node[], typed?: string): void {
  awaited.delete(element)
  setAttribute(element, 'data-typed', typed)
  const number = numberIn(element)?.cloneNode(true)
  copyChildren(element, make('p', '', number, number && ' ', ...content), canStay)
}

export const valueNameOf = (node: Node): string | undefined =>
  node instanceof HTMLElement && node.dataset.key ? `${node.dataset.key}:${node.dataset.spec}` : undefined

/** Gives `own` the content of `other` if it can. A value's element must stay, since the reader may be dragging it. */
function canStay(own: Node, other: Node): boolean {
  if (valueNameOf(own)) return valueNameOf(own) === valueNameOf(other)
  if (!(own instanceof HTMLElement) || !own.cloneNode().isEqualNode(other.cloneNode())) return own.isEqualNode(other)
  if (!own.dataset.piece?.startsWith('$')) copyChildren(own, other as Element, canStay)
  return true
}
