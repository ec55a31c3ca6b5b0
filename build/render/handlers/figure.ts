import type { ElementContent } from 'hast'
import { inlineSvg } from '../../figure/output.ts'
import { referredTo } from '../../join/figures.ts'
import type { PageFigure } from '../../join/joined.ts'
import { captionText } from '../../join/quotes.ts'
import { figureName } from '../../join/results.ts'
import type { FigureReference } from '../../lesson/nodes.ts'
import { fileUrl } from '../../lesson/paths.ts'
import { escapeHtml } from '../../shared/escape.ts'
import { strings } from '../../strings/strings.ts'
import { captionHtml } from '../html.ts'
import type { Handler, Page } from '../page.ts'
import { element } from '../tree.ts'

export function figureMarkup(figure: PageFigure, { lesson }: Page): ElementContent {
  const { name, id, filledCaption: caption, label } = figure
  const words = strings(lesson.settings.lang)
  const download = (theme: string, text: string): string => {
    const url = fileUrl(lesson.id, `${lesson.id}.${name}.${theme}.svg`)
    return `<a class="${theme}" href="${escapeHtml(url)}" download>${escapeHtml(text)}</a>`
  }
  const number = escapeHtml(figureName(figure, words) ?? '')
  const html = [
    `<figure id="${escapeHtml(id)}" data-figure="${escapeHtml(name)}">${inlineSvg(figure, label)}`,
    `<p class="downloads">${download('light', words.downloadLight)} ${download('dark', words.downloadDark)}</p>`,
    caption ? `<figcaption><b>${number}.</b> ${captionHtml(caption)}</figcaption>` : '',
    '</figure>',
  ]
  const text = ` ${caption ? captionText(caption) : (label ?? '')} `
  return { type: 'raw', value: html.join(''), data: { text, isFigure: true } }
}

export const figureReference: Handler<FigureReference> = (_state, node, { figures, words, linkless }) => {
  const figure = referredTo(node, figures)
  const name = figureName(figure, words)
  return name && !linkless && !node.within
    ? element('a', { href: `#${figure?.id}` }, [name])
    : { type: 'text', value: name ?? node.value }
}
