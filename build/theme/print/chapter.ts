import type { Article } from '../../render/article.ts'
import { direction } from '../../strings/direction.ts'
import { attribute, type Html, html, raw } from '../html.ts'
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

/** The attributes of a chapter that is not in the course's language. */
function languageOf(edition: View, { link: { lang } }: Chapter): Html {
  return html`${lang !== edition.link.lang && html` lang="${lang}" dir="${direction(lang)}"`}`
}

export function chapterSection(edition: View, source: Source): Html {
  const { chapter, relocation } = source
  const number = chapter.number !== undefined && say(viewOf(edition, chapter), 'chapter', { n: chapter.number })
  return html`<section class="${chapter.isPart ? 'chapter part' : 'chapter'}" id="${relocation.id}" data-chapter="${relocation.id}"${languageOf(edition, chapter)}>
    <header>${number && html`<p class="chapter-number">${number}</p> `}${heading(edition, source)}</header>
    ${prose(edition, source)}
  </section>\n`
}

export function titleOf(edition: View, { chapter, article, relocation }: Source): Html {
  const hasTitle = article && article.titleHtml !== 'index'
  return hasTitle ? raw(relocation.html(article.titleHtml)) : title(viewOf(edition, chapter), chapter.link)
}

export function heading(edition: View, source: Source): Html {
  const { chapter, article, relocation } = source
  const lede = description(viewOf(edition, chapter), chapter)
  return html`<h1${attribute('id', article?.titleId && relocation.idOf(article.titleId))}>${titleOf(edition, source)}</h1>
    ${lede && html`<p class="lede">${lede}</p>`}`
}

export function prose(edition: View, { chapter, article, relocation }: Source): Html {
  if (!article?.html) return html``
  const { body, answers } = separateAnswers(viewOf(edition, chapter), withoutMachinery(article.html))
  return html`<article class="prose">${raw(relocation.html(unfolded(body + answers.markup)))}</article>`
}
