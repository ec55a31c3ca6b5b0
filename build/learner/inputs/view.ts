import type { Setting } from '../../executor/inputs.ts'
import { type Input, inputHtml, settingText } from '../../render/controls/markup.ts'
import { all, parsed } from '../../theme/client/dom.ts'
import { said } from '../page/words.ts'
import { marksAt, resultMarks } from '../page-marks.ts'
import { shownText, showText } from '../shown-text.ts'
import { followExact } from './exact-field.ts'
import { inputOf, quotesOf, setAttributes, showHandles } from './handles.ts'
import { exactText } from './typed-number.ts'

export function elementFor(input: Input, id: string): HTMLElement {
  return parsed(inputHtml(input, id, resultMarks()))
}

/** Changes only attributes where it can, since a new element would lose the focus and the pointer. */
function morph(shown: Element, wanted: Element): void {
  const [children, others] = [[...shown.children], [...wanted.children]]
  const shapeOf = (elements: Element[]): string =>
    elements.map((each) => each.tagName + each.getAttribute('type')).join()
  for (const { name, value } of wanted.attributes) setAttributes(shown, { [name]: value })
  if (shown.matches('.input > label')) return
  if (others.length === 0 || shapeOf(children) !== shapeOf(others)) shown.replaceChildren(...wanted.childNodes)
  else for (const [at, child] of children.entries()) morph(child, others[at] as Element)
}

/** One input on the page: its control, and the places where the text shows its value. */
export class InputView {
  readonly element: HTMLElement
  /** Unset for an input that only a reader's run has asked for. */
  readonly published?: Input
  /** As the latest run asked for it. */
  latest: Input
  /** What the page shows now. */
  input: Input
  value: Setting

  constructor(element: HTMLElement, isPublished: boolean) {
    this.element = element
    this.input = inputOf(element)
    this.latest = this.input
    this.value = this.input.control.initial
    if (isPublished) this.published = this.input
    else this.#showLabel()
  }

  /** Only a run changes a label, and the script that runs the lesson can show its Markdown. */
  #showLabel(): void {
    this.element.dispatchEvent(new Event('sw:label', { bubbles: true }))
  }

  /** `isAhead` picks the values in the text that change now. The others come with their sentences' results. */
  show(input: Input, value: Setting, isAhead: (quote: Element) => boolean): void {
    const isOther = input !== this.input && JSON.stringify(input) !== JSON.stringify(this.input)
    const isMoved = value !== this.value
    this.input = input
    this.value = value
    if (isOther) this.#redraw()
    // A field that is being typed in is left alone while results come.
    if (isOther || isMoved) this.#showFields()
    this.#showQuotes(isAhead)
  }

  #showFields(): void {
    const { value, element } = this
    const { control, spec } = this.input
    const text = settingText(value, spec, resultMarks())
    const fields = all<HTMLInputElement>('input, select, textarea', element)
    const [field, exact] = fields as [HTMLInputElement, HTMLInputElement]
    element.querySelector('.reading')?.replaceChildren(text)
    if (control.kind === 'switch') field.checked = value as boolean
    else if (control.kind === 'choice') {
      const index = control.options.indexOf(value)
      if (field instanceof HTMLSelectElement) field.selectedIndex = index
      else for (const [at, radio] of fields.entries()) radio.checked = at === index
    } else if (field.value !== `${value}`) field.value = `${value}`
    if (control.kind !== 'slider') return
    followExact(exact, value as number, control, spec)
    setAttributes(field, { 'aria-valuetext': exactText(value as number, control, spec, resultMarks()) })
  }

  /** It still works, since moving it may be the way to a run that does use it. */
  showUnused(isUnused: boolean): void {
    this.element.classList.toggle('unused', isUnused)
    setAttributes(this.element, { title: isUnused ? said('inputUnused') : undefined })
  }

  #redraw(): void {
    const { element } = this
    const hadFocus = element.contains(document.activeElement)
    morph(element, elementFor(this.input, element.id))
    this.#showLabel()
    if (hadFocus && !element.contains(document.activeElement))
      element.querySelector<HTMLElement>('input, select, textarea')?.focus({ preventScroll: true })
    if (this.input.control.kind === 'slider') return
    for (const handle of quotesOf(this.input.key).filter((quote) => quote.matches('.handle'))) {
      handle.classList.remove('handle')
      for (const name of handle.getAttributeNames())
        if (/^(?:role|tabindex|aria-)/.test(name)) handle.removeAttribute(name)
    }
  }

  /** Headings are left to the run, which also changes the table of contents. */
  #showQuotes(isAhead: (quote: Element) => boolean): void {
    const textOf = (quote: HTMLElement): string =>
      settingText(this.value, quote.dataset.spec ?? this.input.spec, marksAt(quote))
    for (const quote of quotesOf(this.input.key)) {
      const text = textOf(quote)
      if (shownText(quote) === text || !isAhead(quote) || quote.closest('h2, h3, h4, h5, h6')) continue
      // `Numbers` may start later, and reads the published text from here.
      quote.dataset.was ??= shownText(quote)
      showText(quote, text, typeof this.value === 'number')
    }
    showHandles(this.element, this.input, this.value, textOf)
  }
}
