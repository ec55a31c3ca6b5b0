/** Takes the focus from a button that is about to go. A field that took it would open a phone's keyboard. */
export function focusGroup(group: HTMLElement): void {
  group.tabIndex = -1
  group.focus({ preventScroll: true })
}
