/** References, citations and footnotes. */
export function previewedLink({ target }: Event): HTMLAnchorElement | null | undefined {
  return (target as Element).closest?.<HTMLAnchorElement>('a[data-preview],a[data-footnote-ref]')
}

/** How the reader has come to a link. */
export type Approach = 'pointer' | 'keyboard' | 'touch'

/** What `preview.js` delivers. It resolves to false if the link has no preview. */
export type Show = (link: HTMLAnchorElement, approach: Approach) => Promise<boolean>

/** The script that stands beside a page that other lessons refer to. Unlike the page, it can be read from `file://`. */
export const previewSuffix = '.preview.js'

/** What that script delivers. */
export interface PreviewedPage {
  lang: string
  dir: string
  /** By language. */
  titles: Record<string, string>
  html: string
}
