/** The text of one page. Sections are tuples, to keep the files small. */
export interface SearchPage {
  url: string
  lang: string
  title: string
  translations?: Record<string, string>
  sections: [id: string, heading: string, text: string][]
}

/** A data file is a script that calls this global, since a page at `file://` cannot fetch. */
export const receiver = 'showworkSearchData'

/** Every file says how many there are, so that no page needs to know. */
export type Receiver = (fileCount: number, pages: SearchPage[]) => void
