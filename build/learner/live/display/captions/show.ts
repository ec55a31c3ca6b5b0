// Changes captions and labels in place. `data-typed` has the Markdown that an element shows.
import { make } from '../../../../theme/client/dom.ts'
import { inputOf } from '../../../inputs/handles.ts'
import type { Parts } from '../../../page/parts.ts'
import type { Published } from '../../../program.ts'
import type { Numbers } from '../numbers.ts'
import { copyChildren, setAttribute } from '../patch.ts'
import { CaptionMaker, numberIn } from './maker.ts'

/** For this long, in milliseconds, a caption keeps its last text while the parser loads. */
const patience = 500

let maker: CaptionMaker
let numbers: Numbers
let amend: (change: () => void) => void
/** The text that each element is waiting for. */
const awaited = new WeakMap<Element, string>()

/** `around` is given each change that comes after a run's other results. */
export function useCaptions(lesson: Published, parts: Parts, pagesNumbers: Numbers, around: typeof amend): void {
  numbers = pagesNumbers
  maker = new CaptionMaker(numbers, parts, lesson.macros)
  amend = around
  addEventListener('sw:label', ({ target }) => {
    const row = target as HTMLElement
    const { key, control } = inputOf(row)
    const name = row.querySelector('bdi') as HTMLElement
    if (control.label === undefined) setContent(name, [new Text(key)])
    else showCaption(name, control.label)
  })
}

/** If the element changes only later, `onLate` is called. */
export function showCaption(element: HTMLElement, given: string, onLate?: () => void): void {
  const typed = String(given)
  if (awaited.get(element) === typed) return
  awaited.delete(element)
  if (element.dataset.typed === typed) return
  const content = maker.atOnce(typed)
  if (content) setContent(element, content, typed)
  else showParsed(element, typed, onLate)
}

async function showParsed(element: HTMLElement, typed: string, onShown?: () => void): Promise<void> {
  /** Without content, it is shown as typed, and the next run tries again. */
  function show(content?: Node[]): void {
    if (awaited.get(element) !== typed) return
    amend(() => write(element, content ?? maker.asTyped(typed), content && typed))
    onShown?.()
  }
  awaited.set(element, typed)
  const slow = setTimeout(show, patience)
  const content = await maker.parsed(typed, element).catch(() => undefined)
  clearTimeout(slow)
  show(content)
  if (awaited.get(element) === typed) awaited.delete(element)
}

/** A number that opens the element stays. */
export function setContent(element: HTMLElement, content: Node[], typed?: string): void {
  awaited.delete(element)
  write(element, content, typed)
}

function write(element: HTMLElement, content: Node[], typed?: string): void {
  setAttribute(element, 'data-typed', typed)
  const number = numberIn(element)?.cloneNode(true)
  const model = make('p', '', number, number && ' ', ...content)
  numbers.update(model)
  copyChildren(element, model, canStay)
}

export const valueNameOf = (node: Node): string | undefined =>
  node instanceof HTMLElement && node.dataset.key ? `${node.dataset.key}:${node.dataset.spec}` : undefined

/** Gives `own` the content of `other` if it can. A value's element must stay, since the reader may be dragging it. */
function canStay(own: Node, other: Node): boolean {
  if (valueNameOf(own)) return valueNameOf(own) === valueNameOf(other)
  if (!(own instanceof HTMLElement) || !own.cloneNode().isEqualNode(other.cloneNode())) return own.isEqualNode(other)
  if (!own.matches('[data-piece]') || !own.querySelector(':scope > math')) copyChildren(own, other as Element, canStay)
  return true
}
