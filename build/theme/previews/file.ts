import { dataScript } from '../../package/data-script.ts'
import { direction } from '../../strings/direction.ts'
import { attribute, html, raw } from '../html.ts'
import type { ArticleOf, Page, SiteFile } from '../site.ts'
import { type PreviewedPage, previewSuffix } from './links.ts'

/** It has the whole article, so that it does not change with who refers to it, and holds nothing that the page lacks. */
export function previewFile({ summary, digest }: Page, articleOf: ArticleOf): SiteFile {
  const { id, file, lang, title, titleTranslations, chapter } = summary
  function content(): string {
    const article = articleOf(id)
    const titles = Object.entries({ ...titleTranslations, [lang]: title })
    return dataScript({
      lang,
      dir: direction(lang),
      titles: Object.fromEntries(titles.map(([each, text]) => [each, chapter ? `${chapter}. ${text}` : text])),
      html: html`<h1${attribute('id', article.titleId)}>${raw(article.titleHtml)}</h1>${raw(article.html)}`.markup,
    } satisfies PreviewedPage)
  }
  return { path: id + previewSuffix, key: digest, content, origin: file }
}
