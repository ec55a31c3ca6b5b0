import { withoutMarks } from '../../../shared/number-marks.ts'
import { marksAt } from '../../page-marks.ts'
import { said } from '../words.ts'
import { setAttribute, setClass } from './patch.ts'

/** Marks an element as showing `now` where the published page has `was`. Without `was`, it takes the mark off. */
export function markChanged(element: HTMLElement, was: string | undefined, now = element.textContent): void {
  const asNumber = (text: string): number =>
    Number.parseFloat(withoutMarks(text, marksAt(element)).replace('−', '-').replaceAll(',', ''))
  const rise = was === undefined ? 0 : asNumber(now) - asNumber(was)
  setClass(element, 'changed', was !== undefined)
  setAttribute(element, 'data-was', was)
  setAttribute(element, 'data-trend', rise > 0 ? 'up' : rise < 0 ? 'down' : undefined)
  setAttribute(element, 'title', was && said('liveWas', { text: was }))
}

export const prefersReducedMotion = (): boolean => matchMedia('(prefers-reduced-motion: reduce)').matches

export function pulse(element: Element): void {
  if (prefersReducedMotion()) return
  const ring = (size: string, colour: string): Keyframe => ({ boxShadow: `0 0 0 ${size} ${colour}` })
  element.animate([ring('0', 'var(--caution)'), ring('0.6em', 'transparent')], { duration: 700, easing: 'ease-out' })
}

/** Brings an element to the middle of the screen, and gives it the focus. */
export function visit(element: HTMLElement): void {
  if (element.tabIndex < 0) element.tabIndex = -1
  element.focus({ preventScroll: true })
  element.scrollIntoView({ block: 'center', behavior: prefersReducedMotion() ? 'auto' : 'smooth' })
  pulse(element)
}

/** Not in a language that is switched off, nor in a closed `<details>`. */
export function isShown(element: Element): boolean {
  return element.getClientRects().length > 0 && !element.closest('details:not([open]) > :not(summary)')
}
