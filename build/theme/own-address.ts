import { isFolderPage } from '../lesson/paths.ts'
import { type Html, html, raw } from './html.ts'

const replacePath = (path: string): string => `history.replaceState(null,"",${path}+location.search+location.hash)`

// docs/site.md has the hashes of these, for a host's CSP.
const addSlash = String.raw`/(\/|\/index|\.html)$/.test(location.pathname)||${replacePath('location.pathname+"/"')}`
const dropSlash = String.raw`/.\/$/.test(location.pathname)&&${replacePath('location.pathname.slice(0,-1)')}`

/**
 * Hosts serve `course/index.html` as `course`, or `lesson.html` as `lesson/`, where each relative link is a folder off.
 * This corrects the URL without a request, since the host would undo a redirect. It must come before any link to a file.
 */
export function ownAddress(id: string): Html {
  return html`<script>${raw(isFolderPage(id) ? addSlash : dropSlash)}</script>`
}
