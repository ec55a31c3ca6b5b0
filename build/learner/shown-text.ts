// The text of a value on the page. In a formula, the element around it has the whole number, of which it shows a part.
import { numberMarkup } from '../render/number-markup.ts'
import { numberText, type Role, setNumber } from '../shared/set-number.ts'
import { parsed } from '../theme/client/dom.ts'

const holderOf = (value: Element): HTMLElement | null => value.closest('[data-as]')

/** As it was formatted: `-3.1e-12`. */
export const shownText = (value: Element): string => holderOf(value)?.dataset.number ?? value.textContent

export const isSetAsNumber = (value: Element): boolean => holderOf(value)?.dataset.number !== undefined

/** As a reader sees it: `(−3.1 × 10⁻¹²)`. */
export function seenText(value: Element): string {
  const { number, as } = holderOf(value)?.dataset ?? {}
  return number === undefined ? value.textContent : numberText(setNumber(number, as as Role))
}

/** The value's element stays, since the reader may be dragging it. */
export function showText(value: Element, text: string, isNumber: boolean | undefined): void {
  const holder = holderOf(value)
  const markup = numberMarkup(text, !!holder && isNumber, holder?.dataset.as as Role)
  const [only, more] = value.childNodes
  ;(only instanceof Text && !more ? only : value).textContent = markup.text
  if (!holder) return
  if (isNumber) holder.dataset.number = text
  else delete holder.dataset.number
  const own = [...holder.children].find((child) => child.contains(value)) as Element
  const nodesOf = (mathml: string): Node[] => [...parsed(`<math>${mathml}</math>`).childNodes]
  for (const child of [...holder.children]) if (child !== own) child.remove()
  own.before(...nodesOf(markup.before))
  own.after(...nodesOf(markup.after))
}
