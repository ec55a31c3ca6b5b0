let start: Touch | undefined
let isAcross = false

function onTouch(event: TouchEvent): void {
  const [touch, second] = event.touches
  if (event.type === 'touchstart') [start, isAcross] = [touch, false]
  else if (touch && start && !second && event.cancelable) {
    isAcross ||= Math.abs(touch.clientX - start.clientX) > Math.abs(touch.clientY - start.clientY)
    if (isAcross) event.preventDefault()
  }
}

/** Keeps a stroke across an element from scrolling the page. `touch-action` would, but has no effect on inline text. */
export function claimStrokesAcross(element: HTMLElement): void {
  element.addEventListener('touchstart', onTouch, { passive: true })
  element.addEventListener('touchmove', onTouch, { passive: false })
}
