// For indenting and matching brackets. CodeMirror's own package for it would bring completion and linting too.
import { continuedIndent, delimitedIndent, indentNodeProp, LRLanguage } from '@codemirror/language'
import { parser } from '@lezer/javascript'

const indentation = indentNodeProp.add({
  'Block ClassBody SwitchBody': delimitedIndent({ closing: '}' }),
  IfStatement: continuedIndent({ except: /^\s*(?:\{|else\b)/ }),
  'TemplateString BlockComment': () => null,
})

export const typescript: LRLanguage = LRLanguage.define({
  parser: parser.configure({ dialect: 'ts', props: [indentation] }),
  languageData: { commentTokens: { line: '//' }, indentOnInput: /^\s*[}\])]$/ },
})
