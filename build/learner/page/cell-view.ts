/** `Recheck` resets the settings and the cells above an exercise, and then checks it. */
export type Action = 'Run' | 'Edit' | 'Check' | 'Recheck' | 'Reset' | 'Stop'

/** A cell that has buttons. The page's script makes it, and hands it to the scripts that it loads on demand. */
export interface CellView {
  position: number
  /** The name under which its edit is saved. */
  key: string
  element: HTMLElement
  run: HTMLButtonElement
  status: HTMLElement
  button(action: Action, label: Node): HTMLButtonElement
}
