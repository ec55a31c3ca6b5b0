import type { CellFrame, Frame, Position } from '../../../executor/program.ts'
import { button, make } from '../../../theme/client/dom.ts'
import { say } from '../words.ts'
import type { Panel } from './panel.ts'

/** A place in code that the reader can see. */
export interface Place {
  panel: Panel
  at?: Position
}

/** The frames that are in visible cells, innermost first. `panels` are by position in the run. */
export function placesOf(frames: Frame[], panels: (Panel | undefined)[]): Place[] {
  return frames
    .filter((frame): frame is CellFrame => 'cell' in frame)
    .flatMap(({ cell, line, column = 1 }) => {
      const panel = panels[Number(cell)]
      return panel ? { panel, at: line ? { line: Number(line), column: Number(column) } : undefined } : []
    })
}

/** Quotes the line at which something happened, and the outermost line that led there. `home` is the cell that shows them. */
export function whereLines(frames: Frame[], panels: (Panel | undefined)[], home?: Panel): HTMLElement[] {
  const places = placesOf(frames, panels).filter((place): place is Required<Place> => !!place.at)
  const [inner, outer] = [places[0], places.at(-1)]
  if (!inner || !outer) return []
  const lines = [make('p', 'where', ...quote(inner, home))]
  if (outer.panel !== inner.panel || outer.at.line !== inner.at.line)
    lines.push(make('p', 'where', say('liveCalledFrom'), ' ', ...quote(outer, home)))
  return lines
}

function quote({ panel, at }: Required<Place>, home = panel): (Node | string)[] {
  const label = say(panel === home ? 'liveLine' : 'liveLineElsewhere', { n: at.line })
  const line = panel.code.split('\n')[at.line - 1]?.trim().slice(0, 200)
  return [button('', label, () => panel.edit(at)), ...(line ? [' ', make('code', '', line)] : [])]
}
