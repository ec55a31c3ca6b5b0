import { type Extension, RangeSetBuilder } from '@codemirror/state'
import { Decoration, EditorView } from '@codemirror/view'
import { scriptGrammar } from '../../render/highlight/script-grammar.ts'

/** The colours of the published page. A cell is short, so all of it is coloured again on each change. */
export const colouring: Extension = EditorView.decorations.compute(['doc'], ({ doc }) => {
  const marks = new RangeSetBuilder<Decoration>()
  scriptGrammar(false)(doc.toString(), (from, to, colour) => marks.add(from, to, Decoration.mark({ class: colour })))
  return marks.finish()
})
