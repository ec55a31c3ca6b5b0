// What a course's print edition holds, from the pages' summaries alone.
import { type Entry, type Folder, isFolder } from '../outline.ts'
import type { Chapter, Edition } from '../view.ts'

/** No lesson's name starts with an underscore. */
const editionName = '_print'

export const editionId = (folderId: string): string => folderId.replace(/index$/, editionName)

/** The start of the paths in the folder that the page at `path` is the print edition of, if it is one. */
export function printedFolder(path: string): string | undefined {
  const folder = path.slice(0, path.lastIndexOf('/') + 1)
  return path === `${folder}${editionName}.html` ? folder : undefined
}

/**
 * A course has an edition, and so has any folder that is numbered as a book, unless it has no published lesson. The home
 * page's folders are courses of their own, but for a site that is one book.
 */
export function editionOf(course: Folder): Edition | undefined {
  const { parent, page, children } = course
  const isBook = page?.summary.numbered
  if (parent?.parent && !isBook) return undefined
  const entries = parent || isBook ? children : children.filter((entry) => !isFolder(entry))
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
