import { all, make } from '../../theme/client/dom.ts'

export const noteId = 'sw:note'

export function clearNote(): void {
  for (const note of all('.control-note')) note.remove()
}

/** Shows the page's one message about controls, under a control or under the text that holds a handle. */
export function tellAt(control: Element, content: Node): void {
  const note = Object.assign(make('span', 'control-note', content), { role: 'alert', id: noteId })
  const holder = control.closest('.input, .controls, .math, p, li, dt, dd, td, th') ?? control.parentElement
  const shown = holder?.querySelector(':scope > .control-note')
  // Putting it in again would have it read out again.
  if (shown?.isEqualNode(note)) return
  clearNote()
  holder?.append(note)
}
