import {
  history,
  historyKeymap,
  indentLess,
  indentMore,
  isolateHistory,
  standardKeymap,
  toggleComment,
} from '@codemirror/commands'
import { bracketMatching, indentOnInput } from '@codemirror/language'
import { EditorView, keymap, lineNumbers } from '@codemirror/view'
import type { Position } from '../../executor/program.ts'
import { errorMark, offsetOf, setErrorPosition } from './error-mark.ts'
import { showSought, soughtLines } from './sought-lines.ts'
import { colouring, typescript } from './typescript.ts'

interface EditorOptions {
  code: string
  label: string
  run(): void
  changed(code: string): void
}

export interface Editor {
  focus(at?: Position): void
  /** It can be undone, and does not call `changed`. */
  setCode(code: string): void
  markError(at: Position | undefined): void
}

const replacing = 'replace'

/** Takes the place of the code in `parent`. Tab is left to move the focus, so that the editor is no keyboard trap. */
export function createEditor(parent: HTMLElement, { code, label, run, changed }: EditorOptions): Editor {
  const runs = (): boolean => {
    run()
    return true
  }
  parent.classList.add('editing')
  const view = new EditorView({
    parent,
    doc: code,
    extensions: [
      keymap.of([
        { key: 'Ctrl-Enter', run: runs },
        { key: 'Meta-Enter', run: runs },
        { key: 'Mod-/', run: toggleComment },
        { key: 'Mod-]', run: indentMore },
        { key: 'Mod-[', run: indentLess },
        ...standardKeymap,
        ...historyKeymap,
      ]),
      typescript,
      colouring,
      history(),
      lineNumbers(),
      indentOnInput(),
      bracketMatching(),
      errorMark,
      soughtLines,
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ 'aria-label': label, tabindex: '0' }),
      EditorView.updateListener.of(({ docChanged, state, transactions }) => {
        if (docChanged && !transactions.some((each) => each.isUserEvent(replacing))) changed(state.doc.toString())
      }),
    ],
  })
  showSought(parent, view)
  return {
    focus(at) {
      if (at) view.dispatch({ selection: { anchor: offsetOf(view.state, at) }, scrollIntoView: true })
      view.focus()
    },
    setCode(insert) {
      // Changes that follow each other quickly are undone together, which would lose the edit that was reset.
      view.dispatch({
        changes: { from: 0, to: view.state.doc.length, insert },
        annotations: isolateHistory.of('full'),
        userEvent: replacing,
      })
    },
    markError: (at) => view.dispatch({ effects: setErrorPosition.of(at) }),
  }
}
