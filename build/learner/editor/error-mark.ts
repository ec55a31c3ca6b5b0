import { type EditorState, StateEffect, type StateEffectType, StateField } from '@codemirror/state'
import { Decoration, type DecorationSet, EditorView } from '@codemirror/view'
import type { Position } from '../../executor/program.ts'

export const setErrorPosition: StateEffectType<Position | undefined> = StateEffect.define()

export function offsetOf({ doc }: EditorState, { line, column }: Position): number {
  const { from, to } = doc.line(Math.min(Math.max(line, 1), doc.lines))
  return Math.min(from + Math.max(column, 1) - 1, to)
}

/** Marks the line of an error, and the word at which it arose, until the code is changed. */
export const errorMark: StateField<DecorationSet> = StateField.define({
  create: () => Decoration.none,
  update(marks, { effects, docChanged, state }) {
    const effect = effects.find((each) => each.is(setErrorPosition))
    if (!effect) return docChanged ? Decoration.none : marks
    if (!effect.value) return Decoration.none
    const offset = offsetOf(state, effect.value)
    const word = state.wordAt(offset)
    return Decoration.set([
      Decoration.line({ class: 'faulty-line' }).range(state.doc.lineAt(offset).from),
      ...(word ? [Decoration.mark({ class: 'faulty-word' }).range(word.from, word.to)] : []),
    ])
  },
  provide: (field) => EditorView.decorations.from(field),
})
