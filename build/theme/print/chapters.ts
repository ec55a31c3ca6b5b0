// What a course's print edition holds, from the pages' summaries alone.
import { type Entry, type Folder, isFolder } from '../outline.ts'
import type { Chapter, Edition } from '../view.ts'

/** Nothing if the course has no published lesson. `entries` are those directly in it. */
export function editionOf(course: Folder, entries: Entry[]): Edition | undefined {
  const chapters = entries.flatMap((entry) => chaptersOf(entry, 0))
  if (chapters.length === 0) return undefined
  const opening = chapterOf(course, 0)
  const features = new Set([opening, ...chapters].flatMap(({ features = [] }) => features))
  return { opening, chapters, features: [...features].sort() }
}

/** `dev` builds drafts, but a PDF that is saved from there has none. */
function chaptersOf(entry: Entry, depth: number): Chapter[] {
  if (entry.link.draft) return []
  if (!isFolder(entry)) return [chapterOf(entry, depth)]
  const below = entry.children.flatMap((child) => chaptersOf(child, depth + 1))
  return below.length > 0 || entry.page ? [chapterOf(entry, depth), ...below] : []
}

function chapterOf({ link, languages, page, children }: Entry, depth: number): Chapter {
  const published = link.draft ? undefined : page
  const { description, descriptionTranslations, chapter, anchors } = published?.summary ?? {}
  return {
    link,
    languages,
    description,
    descriptionTranslations,
    depth,
    number: chapter,
    isPart: children && true,
    digest: published?.digest,
    features: published?.features,
    hasTop: anchors?.includes('top') || undefined,
  }
}
