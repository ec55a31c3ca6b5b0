/** Where the element was last kept. Scrolling is in whole pixels, so measuring afresh each time would drift. */
let keptTop = Number.NaN

const main = (): HTMLElement => document.querySelector('main') as HTMLElement

/** Controls that stick to the top of the screen stay there anyway, so it is what they stand over that must be kept. */
function anchorOf(control: Element): Element {
  const group = control.closest('.pinned')
  if (!group) return control
  const { top, bottom } = group.getBoundingClientRect()
  if (!(Math.abs(top - Number.parseFloat(getComputedStyle(group).top)) < 1)) return control
  let next = group.nextElementSibling
  while (next && next.getBoundingClientRect().bottom <= bottom) next = next.nextElementSibling
  return next ?? control
}

/** Makes a change, and scrolls so that `control` stays where it is, if that is on the screen. */
export function keepingPlace(control: Element | undefined, change: () => void): void {
  const element = control && anchorOf(control)
  const before = element?.getBoundingClientRect()
  change()
  if (!element?.isConnected || !before || before.bottom <= 0 || before.top >= innerHeight) return
  if (!(Math.abs(before.top - keptTop) < 1)) keptTop = before.top
  const drift = (): number => element.getBoundingClientRect().top - keptTop
  const hasMoved = (): boolean => Math.abs(drift()) > 0.5
  const scrollBack = (): void => scrollBy({ top: Math.round(drift()), behavior: 'instant' })
  if (!hasMoved()) return
  releaseSlack()
  scrollBack()
  if (Math.abs(drift()) < 1) return
  // The page cannot scroll past its ends, so it gets blank space there.
  const { style } = main()
  if (drift() < 0) style.marginTop = `${-drift()}px`
  else style.minHeight = `${innerHeight - main().getBoundingClientRect().top + drift()}px`
  scrollBack()
}

/** Takes away any blank space that `keepingPlace` has added. */
export function releaseSlack(): void {
  main().removeAttribute('style')
}
