import type { FigureOutput } from '../../../executor/recording.ts'
import { textOutputHtml } from '../../../render/html.ts'
import { make, parsed } from '../../../theme/client/dom.ts'
import type { Parts } from '../../page/parts.ts'
import type { Numbers } from './numbers.ts'

let guard: typeof import('../figure-guard.ts') | undefined
let drawings = 0

/** Must have ended before `figureOf` is called. Lessons without figures never load the script. */
export async function loadFigureGuard(parts: Parts): Promise<void> {
  guard ??= (await parts.shared<typeof guard>('figures.js'))()
}

/** The figure takes its number and its id from the published one. */
export function figureOf(output: FigureOutput, published: Element | undefined, numbers: Numbers): HTMLElement {
  const figure = (published?.cloneNode(true) as HTMLElement | undefined) ?? make('figure', '')
  const before = figure.querySelector('svg')
  let drawing: Element | null | undefined = before
  try {
    if (!before || !guard?.isSameDrawing(output, before)) drawing = guard?.guardedDrawing(output, `live:${++drawings}`)
  } catch (thrown) {
    return parsed(textOutputHtml({ kind: 'error', text: (thrown as Error).message }))
  }
  const label = make('p', '', ...numbers.caption(output.alt ?? output.caption ?? output.name))
  drawing?.setAttribute('aria-label', label.textContent)
  const number = figure.querySelector('figcaption > b')
  const caption = output.caption && make('figcaption', '', number ?? '', ' ', ...numbers.caption(output.caption))
  // The files for download are of the published drawing.
  const downloads = drawing === before && figure.querySelector('.downloads')
  figure.replaceChildren(...[drawing, downloads, caption].filter((part) => part instanceof Element))
  figure.dataset.figure = output.name
  figure.classList.toggle('changed', drawing !== before)
  return figure
}
