// Turns the marks of `join/marks.ts` into text.
import type { Target } from '../../join/joined.ts'
import { type ReferenceMark, replaceMarks } from '../../join/marks.ts'
import { numberedName } from '../../join/references.ts'
import type { Article } from '../../render/article.ts'
import { digest } from '../../shared/digest.ts'
import { escapeHtml } from '../../shared/escape.ts'
import { fill, type Strings } from '../../strings/strings.ts'

/** All that a page uses of the course's numbering. It is part of the page's key. */
export interface Fillings {
  chapter?: number
  /** By label. */
  targets: Map<string, Resolved>
}

export interface Title {
  title?: string
  translations?: Record<string, string>
}

export interface Resolved extends Pick<Target, 'kind' | 'number' | 'title' | 'translations'> {
  url: string
  /** The id of its lesson, if that is another. */
  page?: string
  /** Its lesson, if the number alone does not say which. */
  lesson?: Title
}

export type WordsIn = (lang: string) => Strings

export const chapterPrefix = (chapter: number | undefined): string => (chapter ? `${chapter}.` : '')

export function textOf(target: Resolved | undefined, { label, form, lang }: ReferenceMark, wordsIn: WordsIn): string {
  if (!target) return form === 'url' ? '#' : `@${label}`
  const { kind, number, url, lesson } = target
  if (form === 'url') return url
  const words = wordsIn(lang)
  const titleIn = ({ title = '', translations }: Title): string => translations?.[lang] ?? title
  const own =
    form === 'name' && kind !== 'section'
      ? numberedName({ kind, number: number as string }, words)
      : form === 'bracketed'
        ? `(${number ?? titleIn(target)})`
        : (form === 'number' && number) || titleIn(target)
  return lesson ? fill(words.inLesson, { name: own, lesson: titleIn(lesson) }) : own
}

/** These are safe in HTML, in Markdown, and in a JSON string that holds either. */
function inert(text: string): string {
  return text.replace(/[&<>"\\*_[\]`~$|{}\p{Cc}]/gu, (character) => `&#${character.charCodeAt(0)};`)
}

/** Fills in the marks of one lesson. */
export class Filler {
  readonly #fillings: Fillings | undefined
  readonly #wordsIn: WordsIn

  constructor(fillings: Fillings | undefined, wordsIn: WordsIn) {
    this.#fillings = fillings
    this.#wordsIn = wordsIn
  }

  /** The key of a file whose marks are filled in, from the digest of its text with marks. */
  key(unfilled: string): string {
    const { chapter, targets } = this.#fillings ?? {}
    return targets ? digest(JSON.stringify([unfilled, chapter, [...targets]])) : unfilled
  }

  text(text: string, asMarkup: (filling: string) => string = String): string {
    const { chapter, targets } = this.#fillings ?? {}
    return replaceMarks(text, chapterPrefix(chapter), (mark) =>
      asMarkup(textOf(targets?.get(mark.label), mark, this.#wordsIn)),
    )
  }

  /** For a notebook, whose JSON holds Markdown and HTML. */
  markup(markup: string): string {
    return this.text(markup, inert)
  }

  article({ html, titleHtml, ...texts }: Article): Article {
    return { ...this.data(texts), html: this.text(html, escapeHtml), titleHtml: this.text(titleHtml, escapeHtml) }
  }

  /** A copy of plain JSON, all of whose strings are text. */
  data<Data>(data: Data): Data {
    const json = JSON.stringify(data)
    const filled = this.text(json, (filling) => JSON.stringify(filling).slice(1, -1))
    return filled === json ? data : JSON.parse(filled)
  }
}
