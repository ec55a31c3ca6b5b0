// A host serves 404.html at whatever URL was requested, so its relative links may lead anywhere.

import { browserFile } from '../package/dist.ts'
import { publicUrl } from './addresses.ts'
import { styleSheets } from './assets.ts'
import { type Html, html, raw } from './html.ts'
import type { View } from './view.ts'
import { say } from './words.ts'

/** The page carries its own styles, and a script that looks for the site's root. */
export function inlinedAssets(assets: string[], css = ''): Html {
  const sheets = styleSheets(assets).map(browserFile)
  const styles = [...sheets, css].filter(Boolean).map((sheet) => raw(sheet.replace(/<(?=\/style)/gi, '\\3c ')))
  return html`${styles.map((sheet) => html`<style>${sheet}</style>`)}<script>${raw(browserFile('not-found.js'))}</script>`
}

export function wayHome(view: View): Html {
  const home = view.site.url ? publicUrl(view.site.url, 'index') : 'index.html'
  return html`<a class="more" href="${home}">${say(view, 'home')}</a>`
}
