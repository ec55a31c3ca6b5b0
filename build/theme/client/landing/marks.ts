const ending = 'sw:landed'

/** Takes back the marks of the last landing, which another run of this script made. */
export function endLanding(): void {
  dispatchEvent(new Event(ending))
}

/** Calls `undo` when the reader goes elsewhere, presses Escape or prints. */
export function untilLeft(undo: () => void): void {
  const { hash } = location
  const listening = new AbortController()
  const options = { signal: listening.signal }
  function end(): void {
    listening.abort()
    undo()
  }
  for (const type of [ending, 'beforeprint']) addEventListener(type, end, options)
  addEventListener('hashchange', () => location.hash !== hash && end(), options)
  addEventListener('keydown', ({ key }) => key === 'Escape' && end(), options)
}

export function setStyle({ style }: HTMLElement | SVGElement, name: string, value: string): void {
  const before = style.getPropertyValue(name)
  style.setProperty(name, value, 'important')
  untilLeft(() => style.setProperty(name, before))
}

/** It changes no node, since a Run and the preview hold on to those of the page. */
export function mark(ranges: Range[]): void {
  if (CSS.highlights) {
    const highlight = new Highlight()
    for (const range of ranges) highlight.add(range)
    CSS.highlights.set('sought', highlight)
    untilLeft(() => CSS.highlights.delete('sought'))
  } else if (ranges[0]) {
    getSelection()?.removeAllRanges()
    getSelection()?.addRange(ranges[0])
  }
}

export function unfold(element: Element): void {
  for (let box = element.closest('details'); box; box = box.parentElement?.closest('details') ?? null) box.open = true
}

/** Scrolls the page, and any code, table or formula around the range, unless it is in plain view already. */
export function bringIntoView(range: Range): void {
  const { startContainer } = range
  const holder = startContainer instanceof Element ? startContainer : (startContainer.parentElement as Element)
  unfold(holder)
  for (let box: Element | null = holder; box && box !== document.body; box = box.parentElement) {
    const [place, frame] = [range.getBoundingClientRect(), box.getBoundingClientRect()]
    if (place.left < frame.left || place.left + Math.min(place.width, frame.width / 2) > frame.right)
      box.scrollLeft += place.left - frame.left - frame.width / 8
    if (place.top < frame.top || place.bottom > frame.bottom) box.scrollTop += place.top - frame.top - frame.height / 3
  }
  const { top, bottom } = range.getBoundingClientRect()
  const covered = Number.parseFloat(getComputedStyle(document.documentElement).scrollPaddingTop) || 0
  if (top < covered - 1 || bottom > innerHeight * 0.8) scrollBy(0, top - innerHeight * 0.4)
}
