import type { VariableView } from '../../../executor/worker/messages.ts'
import { all, make } from '../../../theme/client/dom.ts'
import { say } from '../words.ts'

/** As many as could fit on the line of the folded panel. */
const mostGlimpsed = 8

/** The panel of a cell's variables. What was unfolded in `previous` stays so, for comparing one run with the next. */
export function variablesPanel(variables: VariableView, previous?: HTMLDetailsElement): HTMLDetailsElement {
  const unfolded = new Set(previous && all('[open]', previous).map(({ dataset }) => dataset.path))

  function entryOf(shown: VariableView, path: string): Node | string {
    if (!shown.rows) return String(shown.text)
    const fold = make('details', '', make('summary', '', String(shown.text)))
    const fill = (): unknown => fold.children.length > 1 || fold.append(tableOf(shown, path))
    fold.dataset.path = path
    fold.ontoggle = fill
    fold.open = unfolded.has(path)
    if (fold.open) fill()
    return fold
  }

  function tableOf({ columns, rows = [], more }: VariableView, path: string): HTMLElement {
    const head = columns && make('tr', '', make('td', ''), ...columns.map((name) => make('th', '', String(name))))
    const body = rows.map(({ name, cells }) => {
      const label = Object.assign(make('th', '', String(name)), { scope: 'row' })
      const entries = cells.map((cell, column) => make('td', '', entryOf(cell, `${path}/${name}/${column}`)))
      return make('tr', '', label, ...entries)
    })
    const rest = !!more && make('p', 'aside', say('liveMore', { n: more }))
    return Object.assign(make('div', 'entries', make('table', '', head, ...body), rest), { tabIndex: 0 })
  }

  const glimpse = variables.rows?.slice(0, mostGlimpsed).map(({ name, cells }) => `${name} = ${cells[0]?.text}`)
  const summary = make('summary', '', say('liveVariables'), ' ', make('code', 'glimpse', glimpse?.join(', ')))
  const panel = make('details', 'variables', summary, tableOf(variables, ''))
  panel.open = !!previous?.open
  return panel
}
