import { pageUrl } from '../lesson/paths.ts'
import type { Heading } from '../render/article.ts'
import { attribute, type Html, html } from './html.ts'
import type { Link } from './outline.ts'
import type { Sidebar, View } from './view.ts'
import { say, title } from './words.ts'

export function href(view: View, id: string): string {
  return pageUrl(view.link.id, id)
}

export function draftMark(view: View, link: Link): Html {
  return html`${link.draft && html` <span class="draft">${say(view, 'draft')}</span>`}`
}

function numberedTitle(view: View, link: Link): Html {
  return html`${link.chapter && html`<span class="number">${link.chapter}.</span> `}${title(view, link)}`
}

/** `data-lesson` lets a script mark the lessons that the reader has done. */
export function entryLink(view: View, link: Link): Html {
  return html`<a href="${href(view, link.id)}" data-lesson="${link.id}"${current(view, link.id)}>
    ${numberedTitle(view, link)}${draftMark(view, link)}</a>`
}

function current(view: View, id: string): Html {
  return attribute('aria-current', id === view.link.id && 'page')
}

export function practiceLink(view: View): Html {
  const id = view.practiceLink
  return html`${id && html`<a class="practice-link" href="${href(view, id)}"${current(view, id)}>${say(view, 'practice')}</a>`}`
}

function closeButton(view: View, popover: string): Html {
  return html`<button class="with-icon close" popovertarget="${popover}"><span>${say(view, 'close')}</span></button>`
}

/** A popover, so that it opens on a phone without script. On a wide screen the style sheet shows it in place. */
export function sidebar(view: View, course: Sidebar): Html {
  return html`<nav id="sw:lessons" class="course-nav" popover aria-labelledby="sw:menu">
    ${closeButton(view, 'sw:lessons')}${branch(view, course)}${practiceLink(view)}
  </nav>`
}

function branch(view: View, { link, children, cutBefore, cutAfter }: Sidebar): Html {
  const more = (): Html => html`<li class="more"><a href="${href(view, link.id)}">${say(view, 'allLessons')}</a></li>`
  const items = children?.map((child) => html`<li>${branch(view, child)}</li>`)
  return html`${entryLink(view, link)}${!!items?.length && html`<ol>${cutBefore && more()}${items}${cutAfter && more()}</ol>`}`
}

export function trail(view: View): Html {
  const links = (view.trail ?? []).map((link) => html`<a href="${href(view, link.id)}">${title(view, link)}</a>`)
  return html`${links.length > 0 && html`<p class="trail">${links}</p>`}`
}

export function pager(view: View): Html {
  const step = (rel: string, key: 'previous' | 'next', link: Link): Html =>
    html`<a rel="${rel}" href="${href(view, link.id)}"><small>${say(view, key)}</small> ${numberedTitle(view, link)}</a>`
  const steps = [view.previous && step('prev', 'previous', view.previous), view.next && step('next', 'next', view.next)]
  return html`${steps.some(Boolean) && html`<div class="pager">${steps}</div>`}`
}

/** The two highest levels of heading. One heading alone is not worth a list. */
export function outlineOf(headings: Heading[]): Heading[] {
  const top = headings.reduce((least, { depth }) => Math.min(least, depth), 6)
  const shown = headings.filter(({ depth }) => depth <= top + 1)
  return shown.length > 1 ? shown.map((heading) => ({ ...heading, depth: heading.depth - top })) : []
}

/** Only script can close a popover when a link in it is followed. Without, the form leads to the list, under the lesson. */
export function contentsButton(view: View): Html {
  return html`<form action="#sw:contents"><button class="open-contents" popovertarget="sw:contents">${say(view, 'contents')}</button></form>`
}

export function contents(view: View, headings: Heading[]): Html {
  const items = headings.map(({ depth, id, text, translations }) => {
    const label = title(view, { title: text, lang: view.link.lang, translations })
    return html`<li${attribute('class', depth > 0 && 'sub')}><a href="#${encodeURIComponent(id)}">${label}</a></li>`
  })
  return html`<nav id="sw:contents" class="page-contents" popover aria-labelledby="sw:contents-title">
    ${closeButton(view, 'sw:contents')}<p id="sw:contents-title">${say(view, 'contents')}</p><ol>${items}</ol>
  </nav>`
}
