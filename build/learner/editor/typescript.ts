// TypeScript for the editor. CodeMirror's own package for it would bring completion and linting too.
import { continuedIndent, delimitedIndent, indentNodeProp, LRLanguage } from '@codemirror/language'
import { type Extension, RangeSetBuilder } from '@codemirror/state'
import { Decoration, EditorView } from '@codemirror/view'
import { parser } from '@lezer/javascript'
import { scriptGrammar } from '../../render/highlight/script-grammar.ts'

const indentation = indentNodeProp.add({
  'Block ClassBody SwitchBody': delimitedIndent({ closing: '}' }),
  IfStatement: continuedIndent({ except: /^\s*(?:\{|else\b)/ }),
  'TemplateString BlockComment': () => null,
})

/** For indenting and matching brackets. */
export const typescript: LRLanguage = LRLanguage.define({
  parser: parser.configure({ dialect: 'ts', props: [indentation] }),
  languageData: { commentTokens: { line: '//' }, indentOnInput: /^\s*[}\])]$/ },
})

/** The colours of the published page. A cell is short, so all of it is coloured again on each change. */
export const colouring: Extension = EditorView.decorations.compute(['doc'], ({ doc }) => {
  const marks = new RangeSetBuilder<Decoration>()
  scriptGrammar(false)(doc.toString(), (from, to, colour) => marks.add(from, to, Decoration.mark({ class: colour })))
  return marks.finish()
})
