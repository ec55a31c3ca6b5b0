import { StateEffect, StateField } from '@codemirror/state'
import { Decoration, type DecorationSet, EditorView } from '@codemirror/view'
import { soughtEvent } from '../../theme/client/landing/editor-event.ts'

/** Takes the offsets at which the lines start. */
const setLines = StateEffect.define<number[]>()

/** Marks the lines that a value's link led to, until the code is changed. */
export const soughtLines: StateField<DecorationSet> = StateField.define({
  create: () => Decoration.none,
  update(marks, { effects, docChanged }) {
    const starts = effects.find((each) => each.is(setLines))?.value as number[] | undefined
    if (!starts) return docChanged ? Decoration.none : marks
    return Decoration.set(starts.map((start) => Decoration.line({ class: 'sought-line' }).range(start)))
  },
  provide: (field) => EditorView.decorations.from(field),
})

export function showSought(parent: HTMLElement, view: EditorView): void {
  parent.addEventListener(soughtEvent, (event) => {
    const { doc } = view.state
    const starts = (event as CustomEvent<number[]>).detail.map((line) => doc.line(Math.min(line, doc.lines)).from)
    const scroll = starts.slice(0, 1).map((start) => EditorView.scrollIntoView(start, { y: 'center' }))
    view.dispatch({ effects: [setLines.of(starts), ...scroll] })
  })
}
