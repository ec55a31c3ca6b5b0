// What the marks in each lesson's article stand for.
import type { Summary, UsedLabel } from '../../join/joined.ts'
import { replaceMarks } from '../../join/marks.ts'
import { mayBeOutput } from '../../lesson/labels.ts'
import { pageUrl } from '../../lesson/paths.ts'
import type { Diagnostic } from '../../shared/diagnostic.ts'
import type { Site } from '../../theme/site.ts'
import { type Chapter, chaptersOf } from './chapters.ts'
import { chapterPrefix, type Fillings, type Resolved, type Title, textOf, type WordsIn } from './filler.ts'
import { type Found, Labels } from './labels.ts'

/** What a site's summaries do not have. */
export interface LeftOut {
  /** A label that is not found may be in a lesson that has failed, or is another shard's. */
  lacksLessons?: boolean
  /** Or it may be that of a figure or table which is yet to be made. */
  lacksResults?: boolean
}

/** By lesson id, for those that are chapters or have references. */
export function findFillings(
  site: Site,
  wordsIn: WordsIn,
  { lacksLessons, lacksResults }: LeftOut,
): { fillings: Map<string, Fillings>; diagnostics: Diagnostic[] } {
  const lessons = site.pages.map(({ summary }) => summary)
  const chapters = chaptersOf(site)
  const labels = new Labels(lessons)
  const fillings = new Map<string, Fillings>()
  const diagnostics: Diagnostic[] = []

  /** A title may hold references too. Those inside its own are left as their labels, so that two cannot loop. */
  function titleOf({ title, translations }: Title, lesson: Summary, isNested: boolean): Title {
    const filled = (text: string): string =>
      replaceMarks(text, '', (mark) => {
        const [found] = isNested ? [] : labels.find(mark.label, lesson)
        return textOf(found && resolve(found, lesson, true), mark, wordsIn)
      })
    const others = Object.entries(translations ?? {}).map(([lang, text]) => [lang, filled(text)])
    return { title: title && filled(title), translations: translations && Object.fromEntries(others) }
  }

  function resolve({ target, lesson }: Found, from: Summary, isNested = false): Resolved {
    const { kind, id, number, isTitle } = target
    const chapter = chapters.get(lesson.id)
    const isOwn = lesson === from
    const needsLesson = !isOwn && !isTitle && !isSameBook(chapter, chapters.get(from.id), from)
    return {
      kind,
      url: `${isOwn ? '' : pageUrl(from.id, lesson.id)}#${encodeURIComponent(id)}`,
      page: isOwn ? undefined : lesson.id,
      number: isTitle
        ? chapter?.number.toString()
        : number && replaceMarks(number, chapterPrefix(chapter?.number), String),
      ...titleOf(target, lesson, isNested),
      lesson: needsLesson
        ? titleOf({ ...lesson, translations: lesson.titleTranslations }, lesson, isNested)
        : undefined,
    }
  }

  function find(used: UsedLabel, lesson: Summary): Found | undefined {
    const found = labels.find(used.label, lesson)
    if (found.length === 1) return found[0]
    if (found.length > 1) diagnostics.push(labels.ambiguous(used, found))
    else if (!lacksLessons && !(lacksResults && mayBeOutput(used.label))) diagnostics.push(labels.unknown(used))
    return undefined
  }

  for (const lesson of lessons) {
    const targets: Fillings['targets'] = new Map()
    for (const used of lesson.references ?? []) {
      const found = targets.has(used.label) ? undefined : find(used, lesson)
      if (found) targets.set(used.label, resolve(found, lesson))
    }
    const chapter = chapters.get(lesson.id)?.number
    if (chapter || targets.size > 0) fillings.set(lesson.id, { chapter, targets })
  }
  return { fillings, diagnostics }
}

/** A preface or a course's own page is no chapter, but belongs to the book in whose folder it stands. */
function isSameBook(target: Chapter | undefined, own: Chapter | undefined, from: Summary): boolean {
  if (!target) return false
  return own ? own.book === target.book : from.id.startsWith(target.book.replace(/index$/, ''))
}
