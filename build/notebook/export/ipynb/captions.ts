// A caption that the lesson's own run did not give is shown as it is typed.
import type { FigureOutput, TableOutput } from '../../../executor/recording.ts'
import { outputLabel } from '../../../lesson/labels.ts'
import { splitPlaceholders } from '../../../lesson/placeholders.ts'
import { escapeHtml } from '../../../shared/escape.ts'
import type { ExportedCaptions } from '../../description.ts'
import { fillPlaceholders, type Presenter, shownPart } from './parts.ts'

function knownAs(typed: string, { captions = {} }: Presenter): ExportedCaptions[string] | undefined {
  return Object.hasOwn(captions, typed) ? captions[typed] : undefined
}

/** A placeholder without a value stays as typed. */
export function filledText(text: string, presenter: Presenter): string {
  return splitPlaceholders(text)
    .map((part) => (typeof part === 'string' ? part : (shownPart(part, presenter)?.text ?? part.value)))
    .join('')
}

export function captionText(typed: string | undefined, presenter: Presenter): string {
  return filledText(knownAs(typed ?? '', presenter)?.text ?? typed ?? '', presenter)
}

/** Formulas are TeX between dollar signs, which Jupyter typesets in an output's HTML too. */
export function captionHtml(typed: string | undefined, presenter: Presenter): string {
  const parts = knownAs(typed ?? '', presenter)?.html
  if (!parts) return escapeHtml(captionText(typed, presenter))
  const isTex = (at: number): boolean => (parts[at] as { within?: string }).within === 'tex'
  return fillPlaceholders(parts, presenter)
    .map((part, at) => (typeof part === 'string' ? part : isTex(at) ? escapeHtml(part.shown) : part.shown))
    .join('')
}

/** "Figure 1. ", if it has a number on the page. */
export function captionStart(
  { kind, name }: Pick<FigureOutput | TableOutput, 'kind' | 'name'>,
  { numbers }: Presenter,
): string {
  const number = name && numbers[outputLabel(kind, name.normalize())]
  return number ? `${number}. ` : ''
}
