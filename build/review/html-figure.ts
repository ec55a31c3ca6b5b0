import { figureFromSnapshot, standaloneSvg } from '../figure/output.ts'
import type { FigureChange } from '../snapshot/change.ts'
import { isRedrawn } from '../snapshot/compare-figures.ts'
import type { SnapshotFigure } from '../snapshot/snapshot.ts'
import { attribute, type Html, html } from '../theme/html.ts'
import { plain } from './plain.ts'

/** For the old drawing where it lies under the new one, whose text and axes it would otherwise overprint. */
const hideLabels = '<style>text,[aria-label*="-axis "],[aria-label$="-grid"]{display:none}</style>'

/** A figure before and after, or once if there is only one drawing of it. */
export function figurePanes(change: FigureChange): Html {
  const { name, before, after } = change
  if (!before?.svg || !after?.svg || !isRedrawn(change)) {
    return html`<div class="panes">${after?.svg ? pane(name, 'After', after) : pane(name, 'Before', before)}</div>`
  }
  const note =
    ticksOf(before.svg) !== ticksOf(after.svg) && '. The axes have changed, so the grey is not to this scale.'
  const underlay = { ...before, svg: before.svg.replace(/<\/svg>\s*$/, `${hideLabels}</svg>`) }
  return html`<div class="panes pair">
    ${pane(name, 'Before', before)}${pane(name, 'Before', underlay, 'underlay')}${pane(name, 'After', after)}
    <small>Before in grey, after in colour${note}</small>
  </div>`
}

/** The markup of Plot's tick labels, which holds their places too. */
function ticksOf(svg: string): string {
  const groups = svg.split(/<\/?g\b/)
  return groups.filter((group) => /^ aria-label="f?[xy]-axis tick label"/.test(group)).join()
}

/** Anyone may have committed a snapshot. As an image, an SVG can neither run a script nor fetch anything. */
function pane(name: string, side: string, { svg, alt, caption }: SnapshotFigure = {}, role?: 'underlay'): Html {
  if (svg === undefined) return html``
  const figure = { name, svg: figureFromSnapshot(svg) }
  const images = (['light', 'dark'] as const).map((theme) => {
    const data = Buffer.from(standaloneSvg(figure, theme, undefined)).toString('base64')
    return html`<img class="${theme}" alt="${side}: ${plain(alt ?? caption ?? name)}" src="data:image/svg+xml;base64,${data}">`
  })
  return html`<figure${attribute('class', role)}><figcaption>${side}</figcaption>${images}</figure>`
}
