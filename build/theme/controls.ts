import { configWords, jsonElement, scriptWords } from '../strings/script-words.ts'
import { type Html, html, raw } from './html.ts'
import { href } from './navigation.ts'
import type { View } from './view.ts'
import { otherLanguages, say, title, wordingOf } from './words.ts'

export function topBar(view: View): Html {
  const menu = html`<button id="sw:menu" class="with-icon menu" popovertarget="sw:lessons"><span>${say(view, 'lessons')}</span></button>`
  return html`<header class="top-bar">
    <a class="skip" href="#sw:main">${say(view, 'skipToContent')}</a>
    ${view.sidebar && menu}
    <a class="brand" href="${href(view, 'index')}">${title(view, view.site.home)}</a>
    <button class="with-icon find" data-action="search" aria-keyshortcuts="Control+K Meta+K"><span>${say(view, 'search')}</span></button>
    <button class="with-icon theme" data-action="theme"><span>${say(view, 'darkTheme')}</span></button>
  </header>`
}

export function languageSwitch(view: View): Html {
  const others = otherLanguages(view)
  if (others.length === 0) return html``
  const choice = (lang: string): Html =>
    html`<button data-action="language" value="${lang}" lang="${lang}">${nativeName(lang)}</button>`
  return html`<div class="languages" role="group" aria-labelledby="sw:language">
    <span id="sw:language" class="sr-only">${say(view, 'language')}</span>
    ${[view.link.lang, ...others].map(choice)}
    <button data-action="language" value="">${say(view, others.length > 1 ? 'allLanguages' : 'bothLanguages')}</button>
  </div>`
}

function nativeName(lang: string): string {
  try {
    return new Intl.DisplayNames([lang, 'en'], { type: 'language' }).of(lang) ?? lang
  } catch {
    // HTML allows tags that Intl refuses, such as `zh-yue`.
    return lang
  }
}

/** What the page's script shows or copies into place. The dialog is here so that typing can start before search loads. */
export function scriptedParts(view: View): Html {
  return html`<dialog class="search" aria-labelledby="sw:search">
    <div>
      <label class="with-icon find"><span id="sw:search">${say(view, 'search')}</span><input type="search" dir="auto" autocomplete="off"></label>
      <form method="dialog"><button>${say(view, 'close')}</button></form>
    </div>
    <p role="status"></p><p role="alert" hidden>${say(view, 'searchFailed')}</p><ol></ol>
  </dialog>
  <template id="sw:parts">
    <button class="with-icon copy" data-action="copy" aria-live="polite"><span>${say(view, 'copy')}</span><span hidden>${say(view, 'copied')}</span></button>
    <a class="with-icon anchor"><span>${say(view, 'headingLink')}</span></a>
  </template>`
}

const wordsOfScript: Record<string, RegExp> = {
  'work.js': /^work/,
  'controls.js': /^(?:work|input)/,
  'progress.js': /^(?:progress|workSolved|workClear|workNotKept)/,
  'done.js': /^work(?:MarkDone|NotKept)/,
}

/** Those of search and of saved edits, whose scripts carry the built-in words. */
const carriedWords = /^search|^live(?:Edited|Reset|Undo|RunNow|Unrun)$/

/** The interface's strings, as JSON, for the one script among `assets` that needs any, and for those that it loads. */
export function scriptsWords(view: View, assets: string[]): Html {
  const [keys] = assets.flatMap((name) => wordsOfScript[name] ?? [])
  const own = configWords(wordingOf(view), carriedWords)
  return html`${keys && raw(jsonElement('sw:words', scriptWords(wordingOf(view), keys)))}${own && raw(jsonElement('sw:strings', own))}`
}
