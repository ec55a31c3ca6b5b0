const types =
  'pointerover focusin mousedown pointerdown pointermove pointerup pointercancel keydown keyup input change click'

/** An event, and what its field held at the time. */
export type Missed = [event: Event, value: string | undefined]

/** Whether the reader has only come near a control. */
export const isApproach = ({ type }: Event): boolean => /over|focus/.test(type)

export const isSliderKey = ({ key, altKey, ctrlKey, metaKey }: KeyboardEvent): boolean =>
  /^(?:Arrow|Page|Home|End)/.test(key) && !altKey && !ctrlKey && !metaKey

/** Hears all controls and draggable numbers, also those that a run adds, and does at once what cannot be done later. */
export function onControlEvents(hear: (event: Event) => void): void {
  function listener(event: Event): void {
    const target = event.target as HTMLElement
    if (event.type === 'pointermove' && !(event as PointerEvent).buttons) return
    if (target.matches?.('.handle')) {
      if (event.type === 'pointerdown') target.setPointerCapture((event as PointerEvent).pointerId)
      if (event.type === 'mousedown') {
        // A drag would select text. With `user-select`, a copied sentence would lack the number.
        event.preventDefault()
        target.focus({ preventScroll: true })
      }
      // A click on a value in a formula would lead to its cell.
      if (event.type === 'click') event.stopPropagation()
    } else if (!target.closest?.('.controls')) return
    const isSlider = target.matches('.handle, [type=range]')
    if (isSlider && event.type === 'keydown' && isSliderKey(event as KeyboardEvent)) event.preventDefault()
    hear(event)
  }
  for (const type of types.split(' ')) addEventListener(type, listener, true)
}
