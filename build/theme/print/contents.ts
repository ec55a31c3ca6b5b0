import type { Article } from '../../render/article.ts'
import { attribute, type Html, html, raw } from '../html.ts'
import type { View } from '../view.ts'
import { say } from '../words.ts'
import { type Source, titleOf } from './chapter.ts'
import { asLinkText } from './on-paper.ts'
import { elements, whole } from './tags.ts'

const headingElements = elements('h[1-6]')

/** A chapter's line in the contents, with its sections. */
export function contentsEntry(edition: View, source: Source): Html {
  const { chapter, article, relocation } = source
  const { link, number, depth, isPart } = chapter
  const lang = attribute('lang', link.lang !== edition.link.lang && link.lang)
  const text = (markup: string): Html => html`<bdi${lang}>${raw(asLinkText(markup))}</bdi>`
  const sections = (article ? sectionsOf(article) : []).map(
    ([id, markup]) =>
      html`<li><a href="#${relocation.idOf(encodeURIComponent(id))}">${text(relocation.html(markup))}</a></li>`,
  )
  return html`<li${attribute('class', isPart && 'part')}${attribute('data-depth', depth > 0 && `${depth}`)}>
    <a href="#${relocation.id}">${number !== undefined && html`<span class="number">${number}</span> `}${text(titleOf(edition, source).markup)}</a>
    ${sections.length > 0 && html`<ol>${sections}</ol>`}
  </li>`
}

export function prefaceEntry(edition: View, { article }: Source): Html {
  return html`${article?.html && html`<li><a href="#sw:preface">${say(edition, 'printPreface')}</a></li>`}`
}

/** The ids and markup of the outermost headings. The article's list has only their text, which lacks formulas. */
function sectionsOf({ html: markup, headings }: Article): [id: string, markup: string][] {
  const top = headings.reduce((least, { depth }) => Math.min(least, depth), 6)
  const ids = new Set(headings.filter(({ depth }) => depth === top).map(({ id }) => id))
  const sections: [string, string][] = []
  headingElements(markup, (found) => {
    const id = / id="([^"]*)"/.exec(found.start)?.[1]
    if (id && ids.has(id)) sections.push([id, found.content])
    return whole(found)
  })
  return sections
}
