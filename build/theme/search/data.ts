/** A tuple, to keep the files small. */
export type Section = [
  id: string,
  heading: string,
  text: string,
  translations?: Record<string, [heading: string, text: string]>,
]

/** The text of one page. */
export interface SearchPage {
  url: string
  lang: string
  title: string
  translations?: Record<string, string>
  sections: Section[]
}

/** A data file is a script that calls this global, since a page at `file://` cannot fetch. */
export const receiver = 'showworkSearchData'

/** Every file says how many there are, so that no page needs to know. */
export type Receiver = (fileCount: number, pages: SearchPage[]) => void
