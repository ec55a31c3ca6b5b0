import type { ElementContent } from 'hast'
import type { State } from 'mdast-util-to-hast'
import { inlineSvg } from '../../figure/output.ts'
import type { PageFigure } from '../../join/joined.ts'
import { fileUrl } from '../../lesson/paths.ts'
import { escapeHtml } from '../../shared/escape.ts'
import { strings } from '../../strings/strings.ts'
import { captionContent, captionProperties } from '../captions.ts'
import type { Page } from '../page.ts'
import { element, raw } from '../tree.ts'
import { numberLabel } from './numbered.ts'

export function figureMarkup(state: State, figure: PageFigure, page: Page): ElementContent {
  const { lesson } = page
  const { name, id, caption, label } = figure
  const words = strings(lesson.settings.lang)
  const download = (theme: string, text: string): string => {
    const url = fileUrl(lesson.id, `${lesson.id}.${name}.${theme}.svg`)
    return `<a class="${theme}" href="${escapeHtml(url)}" download target="_blank">${escapeHtml(text)}</a>`
  }
  const number = numberLabel(figure, page)
  return element('figure', { id, dataFigure: name }, [
    { type: 'raw', value: inlineSvg(figure, label), data: { text: caption ? '' : (label ?? ''), isFigure: true } },
    raw(
      `<p class="downloads">${download('light', words.downloadLight)} ${download('dark', words.downloadDark)}</p>`,
      '',
    ),
    caption
      ? element('figcaption', captionProperties(caption, page), [...number, ...captionContent(state, caption, page)])
      : undefined,
  ])
}
