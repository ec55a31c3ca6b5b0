import { type Folder, isFolder, outline } from '../../theme/outline.ts'
import type { Site } from '../../theme/site.ts'

export interface Chapter {
  number: number
  /** The id of the page that has `numbered: true`. */
  book: string
}

interface Book {
  id: string
  count: number
}

/**
 * By lesson id. The nearest `numbered` above a lesson decides, and chapters count on through folders that have none.
 * A draft is no chapter, so that `dev` shows the numbers that will be published.
 */
export function chaptersOf(site: Site): Map<string, Chapter> {
  const chapters = new Map<string, Chapter>()

  function visit(folder: Folder, outer?: Book): void {
    const numbered = folder.page?.summary.numbered
    const book = numbered ? { id: folder.link.id, count: 0 } : numbered === false ? undefined : outer
    for (const entry of folder.children) {
      const { id, draft } = entry.link
      if (isFolder(entry)) visit(entry, book)
      else if (book && !draft && id !== '404' && entry.page?.summary.numbered !== false)
        chapters.set(id, { number: ++book.count, book: book.id })
    }
  }

  if (site.pages.some(({ summary }) => summary.numbered)) visit(outline(site))
  return chapters
}
