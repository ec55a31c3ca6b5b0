// A caption that the lesson's own run did not give is shown as it is typed.
import { fillText, type Values } from '../../../join/fill.ts'
import { escapeHtml } from '../../../shared/escape.ts'
import type { ExportedCaptions } from '../../description.ts'
import { fillPlaceholders } from './parts.ts'

/** What the captions and labels of a run are made from. */
export interface Filler {
  values: Values
  captions?: ExportedCaptions
}

function knownAs(typed: string, { captions = {} }: Filler): ExportedCaptions[string] | undefined {
  return Object.hasOwn(captions, typed) ? captions[typed] : undefined
}

export function captionText(typed: string | undefined, filler: Filler): string {
  return fillText(knownAs(typed ?? '', filler)?.text ?? typed, filler.values)
}

/** Formulas are TeX between dollar signs, which Jupyter typesets in an output's HTML too. */
export function captionHtml(typed: string | undefined, filler: Filler): string {
  const parts = knownAs(typed ?? '', filler)?.html
  if (!parts) return escapeHtml(captionText(typed, filler))
  const filled = fillPlaceholders(parts, filler.values)
  const isTex = (at: number): boolean => (parts[at] as { within?: string }).within === 'tex'
  return filled
    .map((part, at) => (typeof part === 'string' ? part : isTex(at) ? escapeHtml(part.shown) : part.shown))
    .join('')
}
