import type { Article } from '../render/article.ts'
import { direction } from '../strings/direction.ts'
import { editUrl, publicUrl } from './addresses.ts'
import { pageAssets } from './assets.ts'
import { languageSwitch, scriptedParts, scriptsWords, topBar } from './controls.ts'
import { inlinedAssets, linkedAssets, metadata } from './head.ts'
import { attribute, type Html, html, raw } from './html.ts'
import { facts, listing, practiceList } from './listing.ts'
import { contents, contentsButton, draftMark, outlineOf, pager, sidebar, trail } from './navigation.ts'
import type { View } from './view.ts'
import { description, otherLanguages, say, title } from './words.ts'

export function renderPage(view: View, article?: Article, css?: string): string {
  const { id, lang } = view.link
  const assets = pageAssets(view, article?.features ?? [])
  const headings = outlineOf(article?.headings ?? [])
  // `<html>` takes the language that the reader chooses, and what has no translation stays in the page's own.
  const bodyLang = otherLanguages(view).length > 0 && lang
  const page = html`<!doctype html>
    <html lang="${lang}"${attribute('dir', direction(lang) === 'rtl' && 'rtl')}>
    <head>
      ${metadata(view)}
      ${id === '404' ? inlinedAssets(assets, css) : linkedAssets(view, assets)}
    </head>
    <body data-page="${id}"${attribute('lang', bodyLang)}>
      ${topBar(view)}
      <div class="page-layout">
        ${view.sidebar && sidebar(view, view.sidebar)}
        <main id="sw:main">
          ${heading(view, article, headings.length > 0)}
          ${article?.html && html`<article class="prose">${raw(article.html)}</article>`}
          ${view.listing && listing(view, view.listing)}
          ${view.practice && practiceList(view, view.practice)}
          ${id === '404' && wayHome(view)}
          ${footer(view)}
        </main>
        ${headings.length > 0 && contents(view, headings)}
      </div>
      ${scriptedParts(view)}${scriptsWords(view, assets)}
    </body>
    </html>`
  return `${page.markup}\n`
}

function heading(view: View, article: Article | undefined, hasContents: boolean): Html {
  const text = article && article.titleHtml !== 'index' ? raw(article.titleHtml) : title(view, view.link)
  const { chapter } = view.link
  const lede = view.intro ? say(view, view.intro) : description(view, view)
  return html`<header>
    ${trail(view)}
    ${chapter && html`<p class="chapter-number">${say(view, 'chapter', { n: chapter })}</p>`}
    <h1${attribute('id', article?.titleId)}>${text}</h1>
    ${lede && html`<p class="lede">${lede}</p>`}
    <div class="byline">
      ${draftMark(view, view.link)}${facts(view, view)}
      ${hasContents && contentsButton(view)}
      ${languageSwitch(view)}
    </div>
  </header>`
}

function footer(view: View): Html {
  const { site, source } = view
  // The link would lead straight to the solutions.
  const edit = site.repo && source && !source.withholds && editUrl(site.repo, source.file)
  return html`<footer>${edit && html`<a class="edit" href="${edit}">${say(view, 'editPage')}</a>`}${pager(view)}</footer>`
}

function wayHome(view: View): Html {
  const home = view.site.url ? publicUrl(view.site.url, 'index') : 'index.html'
  return html`<a class="more" href="${home}">${say(view, 'home')}</a>`
}
