// A handle is a slider's value in the text, which can be dragged.
import type { Setting } from '../../executor/inputs.ts'
import type { Input } from '../../render/controls/markup.ts'
import { all } from '../../theme/client/dom.ts'
import { claimStrokesAcross } from './touch.ts'

/** Where a number stays as it is: a press there means something else, or it is part of a name or a drawing. */
const fixed = 'svg, a[href], button, label, summary, header, h2, h3, h4, h5, h6'

export const inputOf = (element: HTMLElement): Input => JSON.parse(element.dataset.input as string)

/** Where the text shows an input's value. */
export const quotesOf = (key: string): HTMLElement[] => all(`main [data-key="${CSS.escape(key)}"]`)

export function setAttributes(element: Element, values: Record<string, Setting | undefined>): void {
  for (const [name, value] of Object.entries(values)) {
    if (value === undefined) element.removeAttribute(name)
    else if (element.getAttribute(name) !== `${value}`) element.setAttribute(name, `${value}`)
  }
}

/** Makes handles of a slider's values in the text, or brings them up to date. `row` is its control. */
export function showHandles(
  row: Element,
  { key, control }: Input,
  value: Setting,
  textOf: (quote: HTMLElement) => string,
): void {
  if (control.kind !== 'slider') return
  const { min, max } = control
  for (const quote of quotesOf(key)) {
    if (quote.parentElement?.closest(fixed)) continue
    quote.classList.add('handle')
    claimStrokesAcross(quote)
    quote.style.setProperty('--at', `${(Number(value) - min) / (max - min) || 0}`)
    // A screen reader takes a formula as one object, so only a pointer moves a number in it.
    if (quote.closest('math')) continue
    setAttributes(quote, {
      href: undefined,
      role: 'slider',
      tabindex: 0,
      'aria-labelledby': row.firstElementChild?.id,
      'aria-valuemin': min,
      'aria-valuemax': max,
      'aria-valuenow': value,
      'aria-valuetext': textOf(quote),
    })
  }
}
