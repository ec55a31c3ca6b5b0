import { digest } from '../../shared/digest.ts'
import { direction } from '../../strings/direction.ts'
import { publicUrl } from '../addresses.ts'
import { pageAssets } from '../assets.ts'
import { languageSwitch } from '../controls.ts'
import { linkedAssets, metadata } from '../head.ts'
import { attribute, type Html, html } from '../html.ts'
import { href } from '../navigation.ts'
import type { ArticleOf, Part, SiteFile } from '../site.ts'
import type { Chapter, Edition, View } from '../view.ts'
import { otherLanguages, say, title } from '../words.ts'
import { chapterSection, heading, prose, type Source } from './chapter.ts'
import { contentsEntry, prefaceEntry } from './contents.ts'
import { Relocation } from './relocate.ts'

const joinAll = (parts: Part[]): string => parts.map((part) => part.content()).join('')

/** A course on one page. Each chapter, and its line in the contents, is a part, so an edit reads only one article. */
export function editionFile(view: View, edition: Edition, articleOf: ArticleOf): SiteFile {
  return {
    path: `${view.link.id}.html`,
    key: JSON.stringify(view),
    content: (join = joinAll) => join(partsOf(view, edition, articleOf)),
  }
}

function partsOf(view: View, { opening, chapters, features }: Edition, articleOf: ArticleOf): Part[] {
  const members = new Map([opening, ...chapters].map(({ link, hasTop = false }) => [link.id, hasTop]))
  const shared = digest(JSON.stringify([{ ...view, edition: undefined }, [...members]]))
  const part = (name: string, chapter: Chapter, render: (view: View, source: Source) => Html): Part => ({
    key: name + shared + JSON.stringify(chapter),
    content() {
      const { id } = chapter.link
      const article = chapter.digest === undefined ? undefined : articleOf(id)
      return render(view, { chapter, article, relocation: new Relocation(view.link.id, id, members) }).markup
    },
  })
  const fixed = ({ markup }: Html): Part => ({ key: markup, content: () => markup })
  return [
    fixed(start(view, opening, features)),
    part('title', opening, titlePage),
    fixed(
      html`<nav class="contents" aria-labelledby="sw:contents"><h2 id="sw:contents">${say(view, 'printContents')}</h2><ol>`,
    ),
    part('prefaceEntry', opening, prefaceEntry),
    ...chapters.map((chapter) => part('entry', chapter, contentsEntry)),
    fixed(html`</ol></nav>`),
    part('preface', opening, preface),
    ...chapters.map((chapter) => part('chapter', chapter, chapterSection)),
    fixed(html`</main></body></html>\n`),
  ]
}

function start(view: View, { link: course }: Chapter, features: Edition['features']): Html {
  const { id, lang } = view.link
  const printed = features.filter((feature) => feature !== 'interactive' && feature !== 'controls')
  const assets = pageAssets(view, printed).filter((name) => name.endsWith('.css') || name === 'marks.js')
  return html`<!doctype html>
    <html lang="${lang}"${attribute('dir', direction(lang) === 'rtl' && 'rtl')}>
    <head>
      ${metadata(view)}<meta name="robots" content="noindex">
      ${linkedAssets(view, [...assets, 'edition.css', 'edition.js'])}
    </head>
    <body data-page="${id}"${attribute('lang', otherLanguages(view).length > 0 && lang)}>
      <header class="top-bar">
        <a class="brand" href="${href(view, course.id)}">${title(view, course)}</a>
        <button class="save" data-action="print">${say(view, 'printSave')}</button>
        <button class="with-icon theme" data-action="theme"><span>${say(view, 'darkTheme')}</span></button>
      </header>
      <main class="edition">`
}

function titlePage(view: View, source: Source): Html {
  const { home, url } = view.site
  const { link } = source.chapter
  const address = url && publicUrl(url, link.id)
  return html`<header class="title-page" id="${source.relocation.id}">
    ${heading(view, source)}
    <p class="imprint">
      ${home.title !== link.title && html`<span>${title(view, home)}</span> `}${address && html`<a href="${address}">${address}</a>`}
    </p>
    ${languageSwitch(view)}
  </header>`
}

function preface(view: View, source: Source): Html {
  const text = prose(view, source)
  if (!text.markup) return text
  return html`<section class="chapter" id="sw:preface" data-chapter="${source.relocation.id}">
    <header><h1>${say(view, 'printPreface')}</h1></header>${text}
  </section>`
}
