// What the server tells a page's script. Both sides read this.

/** The ids of what the server adds to a page. */
export const ids = { script: 'showwork-script', overlay: 'showwork-preview', activity: 'showwork-activity' }

export interface PageState {
  /** Changes with anything that the server would send for the page. */
  version: string
  /** Changes only with the page as a build would write it. */
  content: string
  /** Changes with the text that search finds. */
  search: string
  /** By path in the site, the digest of each of the author's files that the page uses. */
  assets: Record<string, string>
  /** Set unless all of the page's results are current. */
  renewed?: Renewed
  /** The position of the cell that is running, as in `data-cell`. */
  running?: number
}

/** The results that the current cells have given. All others on the page are from an earlier run, or still to come. */
export interface Renewed {
  cells: number[]
  keys: string[]
  figures: string[]
}

export const nothingRenewed: Renewed = { cells: [], keys: [], figures: [] }
