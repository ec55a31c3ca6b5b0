import { unicodeEscape } from '../shared/escape.ts'
import type { FigureChange, SentenceChange } from '../snapshot/change.ts'
import { isRedrawn } from '../snapshot/compare-figures.ts'
import type { Report } from './report.ts'

/** Nothing is cut short. Figures are described; their drawings stay in the snapshots. */
export function jsonReport(report: Report): string {
  const lessons = report.lessons.map((lesson) => ({
    ...lesson,
    sentences: lesson.sentences.map(sentence),
    outputs: lesson.outputs.map(({ narrowed: _, ...output }) => output),
    figures: lesson.figures.map(figure),
  }))
  const json = JSON.stringify({ ...report, commit: report.commit ?? null, lessons }, null, 2)
  // Escaped, these mean the same to a JSON parser, and nothing to a terminal or a CI runner.
  return `${json.replace(/#(?=#(?:vso)?\[)|[\u007f-\u009f]/gi, unicodeEscape)}\n`
}

function sentence({ parts, ...place }: SentenceChange): object {
  const text = (side: 'before' | 'after'): string =>
    parts.map((part) => (typeof part === 'string' ? part : part[side])).join('')
  const keys = new Set(parts.flatMap((part) => (typeof part === 'string' ? [] : part.key)))
  return { ...place, keys: [...keys], before: text('before'), after: text('after') }
}

function figure(change: FigureChange): object {
  const [before, after] = [change.before, change.after].map((side) => side && { caption: side.caption, alt: side.alt })
  return { ...change, redrawn: isRedrawn(change), before, after }
}
