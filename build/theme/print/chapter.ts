import type { Article } from '../../render/article.ts'
import { direction } from '../../strings/direction.ts'
import { attribute, type Html, html, raw } from '../html.ts'
import { outlineOf } from '../navigation.ts'
import type { Chapter, View } from '../view.ts'
import { description, say, title } from '../words.ts'
import { separateAnswers } from './answers.ts'
import { unfolded, withoutMachinery } from './on-paper.ts'
import type { Relocation } from './relocate.ts'

/** A lesson or folder, with what it takes to put it into the edition. */
export interface Source {
  chapter: Chapter
  /** A folder without an `index.md` has none. */
  article?: Article
  relocation: Relocation
}

/** The chapter's interface words are in its own languages, as on its page. */
function viewOf(edition: View, { link, languages }: Chapter): View {
  return { ...edition, link, languages }
}

export function chapterSection(edition: View, source: Source): Html {
  const { chapter, relocation } = source
  const { lang } = chapter.link
  const language = lang !== edition.link.lang && html` lang="${lang}" dir="${direction(lang)}"`
  const number = chapter.number !== undefined && say(viewOf(edition, chapter), 'chapter', { n: chapter.number })
  return html`<section class="${chapter.isPart ? 'chapter part' : 'chapter'}" id="${relocation.id}" data-chapter="${relocation.id}"${language}>
    <header>${number && html`<p class="chapter-number">${number}</p> `}${heading(edition, source)}</header>
    ${prose(edition, source)}
  </section>\n`
}

export function heading(edition: View, { chapter, article, relocation }: Source): Html {
  const view = viewOf(edition, chapter)
  const hasTitle = article && article.titleHtml !== 'index'
  const text = hasTitle ? raw(relocation.html(article.titleHtml)) : title(view, chapter.link)
  const lede = description(view, chapter)
  return html`<h1${attribute('id', article?.titleId && relocation.idOf(article.titleId))}>${text}</h1>
    ${lede && html`<p class="lede">${lede}</p>`}`
}

export function prose(edition: View, { chapter, article, relocation }: Source): Html {
  if (!article?.html) return html``
  const { body, answers } = separateAnswers(viewOf(edition, chapter), withoutMachinery(article.html))
  return html`<article class="prose">${raw(relocation.html(unfolded(body + answers.markup)))}</article>`
}

/** The chapter's line in the contents, with its sections. */
export function contentsEntry(edition: View, { chapter, article, relocation }: Source): Html {
  const { link, number, depth, isPart } = chapter
  const sections = outlineOf(article?.headings ?? [])
    .filter((each) => each.depth === 0)
    .map(({ id, text, translations }) => {
      const label = title(edition, { title: text, lang: link.lang, translations })
      return html`<li><a href="#${relocation.idOf(encodeURIComponent(id))}">${label}</a></li>`
    })
  return html`<li${attribute('class', isPart && 'part')}${attribute('data-depth', depth > 0 && `${depth}`)}>
    <a href="#${relocation.id}">${number !== undefined && html`<span class="number">${number}</span> `}${title(edition, link)}</a>
    ${sections.length > 0 && html`<ol>${sections}</ol>`}
  </li>`
}
