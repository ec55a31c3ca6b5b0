import type { ElementContent } from 'hast'
import type { State } from 'mdast-util-to-hast'
import { inlineSvg } from '../../figure/output.ts'
import type { PageFigure } from '../../join/joined.ts'
import { fileUrl } from '../../lesson/paths.ts'
import { escapeHtml } from '../../shared/escape.ts'
import type { StringKey } from '../../strings/strings.ts'
import { interfaceHtml } from '../../strings/variants.ts'
import { captionContent, captionProperties } from '../captions.ts'
import { numberPlaces } from '../number-places.ts'
import type { Page } from '../page.ts'
import { element, raw } from '../tree.ts'
import { numberLabel } from './numbered.ts'

export function figureMarkup(state: State, figure: PageFigure, page: Page): ElementContent {
  const { lesson } = page
  const { name, id, caption, label } = figure
  const download = (theme: string, key: StringKey): string => {
    const url = fileUrl(lesson.id, `${lesson.id}.${name}.${theme}.svg`)
    return `<a class="${theme}" href="${escapeHtml(url)}" download target="_blank">${interfaceHtml(lesson.settings, key)}</a>`
  }
  const number = numberLabel(figure, page)
  return element('figure', { id, dataNumbers: numberPlaces(figure, lesson.settings), dataFigure: name }, [
    { type: 'raw', value: inlineSvg(figure, label), data: { text: caption ? '' : (label ?? ''), isFigure: true } },
    raw(`<p class="downloads">${download('light', 'downloadLight')} ${download('dark', 'downloadDark')}</p>`, ''),
    caption
      ? element('figcaption', captionProperties(caption, page), [...number, ...captionContent(state, caption, page)])
      : undefined,
  ])
}
