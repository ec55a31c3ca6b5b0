import { isFolderPage } from '../lesson/paths.ts'
import { type Html, html, raw } from './html.ts'

/**
 * Hosts serve `course/index.html` as `course`, or `lesson.html` as `lesson/`, where each relative link is a folder off.
 * This mends the address in place, since the host would undo a redirect. docs/site.md has its hash, for a host's policy.
 */
const mendAddress =
  '{let p=location.pathname,f=document.currentScript.dataset.of=="folder";' +
  'if(f?!/(\\/|\\/index|\\.html)$/.test(p):/.\\/$/.test(p))' +
  'history.replaceState(null,"",(f?p+"/":p.slice(0,-1))+location.search+location.hash)}'

/** It must stand before the page's first link to a file. */
export function ownAddress(id: string): Html {
  return html`<script data-of="${isFolderPage(id) ? 'folder' : 'page'}">${raw(mendAddress)}</script>`
}
